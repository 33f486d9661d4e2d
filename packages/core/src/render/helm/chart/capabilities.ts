/** `.Capabilities`, as `helm template` 4.2 has them when it asks no cluster. */

import { fn } from '../template/func.ts';
import { dictOf, list, type Struct, str, type Value } from '../template/value.ts';

export const KUBERNETES_VERSION = 'v1.36.0';
const HELM_VERSION = 'v4.2.0';

const SERVED = `admissionregistration.k8s.io v1 v1alpha1 v1beta1
internal.apiserver.k8s.io v1alpha1
apps v1 v1beta1 v1beta2
authentication.k8s.io v1 v1alpha1 v1beta1
authorization.k8s.io v1 v1beta1
autoscaling v1 v2
batch v1 v1beta1
certificates.k8s.io v1 v1beta1 v1alpha1
coordination.k8s.io v1alpha2 v1beta1 v1
discovery.k8s.io v1 v1beta1
events.k8s.io v1 v1beta1
extensions v1beta1
flowcontrol.apiserver.k8s.io v1 v1beta1 v1beta2 v1beta3
networking.k8s.io v1 v1beta1
node.k8s.io v1 v1alpha1 v1beta1
policy v1 v1beta1
rbac.authorization.k8s.io v1 v1beta1 v1alpha1
resource.k8s.io v1 v1beta2 v1beta1 v1alpha3
scheduling.k8s.io v1alpha2 v1beta1 v1
storage.k8s.io v1beta1 v1 v1alpha1
storagemigration.k8s.io v1beta1
apiextensions.k8s.io v1beta1 v1`;

const struct = (type: string, fields: Readonly<Record<string, Value>>): Struct => ({
  kind: 'struct',
  type,
  fields: new Map(Object.entries(fields)),
});

export function capabilities(extra: readonly string[]): Struct {
  const origin = { how: 'computed', span: null, label: "Helm's default capabilities" } as const;
  const served = SERVED.split('\n').flatMap((line) => {
    const [group, ...versions] = line.split(' ');
    return versions.map((version) => `${group}/${version}`);
  });
  const all = ['v1', ...served, ...extra];
  const [major = '', minor = ''] = KUBERNETES_VERSION.slice(1).split('.');
  const version = fn([], () => str(KUBERNETES_VERSION, origin));
  const helm = {
    Version: str(HELM_VERSION, origin),
    GitCommit: str(''),
    GitTreeState: str(''),
    GoVersion: str(''),
    KubeClientVersion: str(`v${major}.${minor}`),
  };
  return struct('*common.Capabilities', {
    KubeVersion: {
      ...struct('common.KubeVersion', {
        Version: str(KUBERNETES_VERSION, origin),
        Major: str(major, origin),
        Minor: str(minor, origin),
      }),
      text: KUBERNETES_VERSION,
      methods: new Map([
        ['GitVersion', version],
        ['String', version],
      ]),
    },
    APIVersions: {
      ...list(
        all.map((name) => str(name, origin)),
        'common.VersionSet',
      ),
      methods: new Map([['Has', fn(['string'], ([{ value }]) => all.includes(value))]]),
    },
    HelmVersion: {
      ...struct('version.BuildInfo', helm),
      json: dictOf({ version: helm.Version, kube_client_version: helm.KubeClientVersion }),
    },
  });
}
