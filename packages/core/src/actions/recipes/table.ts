import type { Generated, Refusal } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { generatePods } from '../pods/generate.ts';
import { generateSecrets, type SecretOptions } from '../secrets/generate.ts';
import { type ConfigMapOptions, generateSidecarConfigMap } from '../sidecars/generate.ts';
import { nginxTcp } from './nginx.ts';
import { tcpRoutes, tlsRoutes } from './routes.ts';
import type { RecipeArgs } from './types.ts';

/** The arguments of all recipes. Each reads only its own. */
export type GenerateArgs = RecipeArgs & Pick<SecretOptions, 'view'> & ConfigMapOptions;

export interface Recipe {
  readonly name: string;
  readonly summary: string;
  readonly options: readonly Exclude<keyof GenerateArgs, 'item'>[];
  readonly generate: (analysis: Analysis, args: GenerateArgs) => Generated | Refusal;
}

const LISTENER = ['cluster', 'listener', 'bootstrapHost', 'bootstrapPort'] as const;
const GATEWAY = [...LISTENER, 'gatewayName', 'gatewayClass', 'gatewayNamespace', 'apiVersion'] as const;

export const RECIPES: readonly Recipe[] = [
  {
    name: 'tls-routes',
    summary: 'A Gateway with TLS passthrough, and TLSRoutes',
    options: GATEWAY,
    generate: tlsRoutes,
  },
  {
    name: 'tcp-routes',
    summary: 'A Gateway listener and a TCPRoute for each port',
    options: GATEWAY,
    generate: tcpRoutes,
  },
  {
    name: 'nginx-tcp',
    summary: "ingress-nginx's tcp-services ConfigMap and Service ports",
    options: [...LISTENER, 'controllerNamespace', 'controllerService'],
    generate: nginxTcp,
  },
  { name: 'secrets', summary: "Each KafkaUser's Secret metadata", options: ['view'], generate: generateSecrets },
  {
    name: 'sidecar-configmap',
    summary: 'The sidecar configs, flattened into a ConfigMap',
    options: ['name', 'namespace'],
    generate: generateSidecarConfigMap,
  },
  { name: 'pods', summary: 'The pods after injection', options: [], generate: generatePods },
];
