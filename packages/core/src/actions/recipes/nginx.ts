import { code } from '../../base/words.ts';
import type { Generated, Refusal } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { renderComment, renderDocuments } from '../../source/render.ts';
import { adviceFor } from './advice.ts';
import { fileNameOf, makePlan, nodeNotes, placeholderLines, titleOf } from './plan.ts';
import type { RecipeArgs } from './types.ts';

const RETIRED =
  'ingress-nginx is retired, with no releases or security fixes after March 2026. For a new installation, use a Gateway with TCP routes.';

/**
 * The `tcp-services` ConfigMap of ingress-nginx, and the ports for the controller's Service. Both objects are shared
 * with others, so they are written for a server-side apply, which adds to them.
 */
export function nginxTcp(analysis: Analysis, args: RecipeArgs): Generated | Refusal {
  const plan = makePlan(analysis, 'nginx-tcp', args);
  if ('ok' in plan) return plan;
  const { cluster, listener, options, entrypoints } = plan;
  const namespace = options.controllerNamespace.value;
  const fileName = fileNameOf(plan, 'nginx-tcp.yaml');
  const command = `kubectl apply --server-side --field-manager=${cluster.namespace}.${listener.detail.bootstrapService} -f ${fileName}`;
  const backends = entrypoints.map(({ port, service }) => [
    port,
    `${cluster.namespace}/${service}:${listener.detail.port}`,
  ]);
  const ports = entrypoints.map(({ port }) => ({ name: `kafka-${port}`, protocol: 'TCP', port, targetPort: port }));
  const header = [
    `TCP ports of ingress-nginx for ${titleOf(plan)}.`,
    ...placeholderLines(plan, []),
    'Both objects hold only what is added. A plain apply would drop the rest, so merge them:',
    `  ${command}`,
  ];
  const documents = [
    {
      value: {
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { name: 'tcp-services', namespace },
        data: Object.fromEntries(backends),
      },
    },
    {
      comment: "The ports to add to the controller's Service.",
      value: {
        apiVersion: 'v1',
        kind: 'Service',
        metadata: { name: options.controllerService.value, namespace },
        spec: { ports },
      },
    },
  ];
  return {
    ok: true,
    text: renderComment(header.join('\n')) + renderDocuments(documents),
    fileName,
    destination: `Merge it into the controller's ConfigMap and Service in the namespace ${code(namespace)}, with the \`kubectl apply --server-side\` command in its comment.`,
    notes: [
      RETIRED,
      ...adviceFor(analysis, plan).map(({ message }) => message),
      ...nodeNotes(plan),
      `The controller must run with ${code(`--tcp-services-configmap=${namespace}/tcp-services`)}. If Helm installed it, put the ConfigMap's entries under \`tcp:\` in its values instead, and the chart does the rest.`,
    ],
  };
}
