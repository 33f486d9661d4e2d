import { type ItemRef, refAmong } from '../model/item.ts';
import type { Analysis } from '../report/analysis.ts';
import { renderYaml } from '../source/render.ts';

export const REQUEST = 'injector.tumblr.com/request';

export const APP = { name: 'app', image: 'example/app:1' };

/** A Pod that asks for a sidecar. */
export const podAsking = (request: string, spec: object = {}, name = 'web') =>
  renderYaml({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name, annotations: { [REQUEST]: request } },
    spec: { containers: [APP], ...spec },
  });

export const configMapOf = (data: Record<string, string>) =>
  renderYaml({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'sidecars', labels: { app: 'k8s-sidecar-injector' } },
    data,
  });

/** Names the config with this `detail.id`, or one that is not there. */
export function sidecarRef({ report }: Analysis, id: string): ItemRef {
  const sidecar = report.sidecars.find(({ detail }) => detail.id === id);
  return sidecar ? refAmong(report.sidecars, sidecar) : { environment: null, subject: `sidecar:${id}` };
}
