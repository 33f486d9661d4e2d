import { defineRule } from '../../../model/rule.ts';
import { container, LOGS } from '../configs/examples.ts';

const area = 'pod';
const REQUEST = 'injector.tumblr.com/request: logs';

function pod({ annotation = REQUEST, namespace = 'shop', app = 'app', spec = '' } = {}): string {
  const metadata = `metadata:\n  name: web\n  namespace: ${namespace}\n  annotations:\n    ${annotation}\n`;
  return `apiVersion: v1\nkind: Pod\n${metadata}spec:\n${container(app, spec).replace(/^(?=.)/gm, '  ')}`;
}

const deployment = (own: string, template: string): string => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
${own}spec:
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
${template}    spec:
      containers:
        - name: app
          image: example/app:1
`;

const both = (workload: string, config = LOGS) => ({ 'logs.yaml': config, 'web.yaml': workload });
const volume = (name: string): string => `volumes:\n  - name: ${name}\n    emptyDir: {}\n`;
const MOUNTING = `${LOGS}volumeMounts:\n  - name: logs\n    mountPath: /var/log\n`;
const WITH_VOLUME = MOUNTING + volume('logs');
const ownMount = (path: string): string =>
  pod({ spec: `    volumeMounts:\n      - name: data\n        mountPath: ${path}\n${volume('data')}` });
const NO_TOKEN = 'automountServiceAccountToken: false\n';

export const requestNotFound = defineRule({
  code: 'request-not-found',
  fixable: true,
  area,
  severity: 'warning',
  title: 'A request finds no config',
  explanation:
    'The pod starts without its sidecar. A request is one `name` or `name:version`, never a list. No version means `latest`, which is a label like any other and not the newest version.',
  example: { bad: both(pod(), `name: logs:v2\n${container('logs')}`), good: both(pod()) },
});

export const misplacedRequest = defineRule({
  code: 'request-on-workload',
  fixable: true,
  area,
  severity: 'warning',
  title: 'A request is on the workload, not on its pods',
  explanation: 'The injector sees only pods, and they get their annotations from the pod template. Move it there.',
  example: {
    bad: both(deployment(`  annotations:\n    ${REQUEST}\n`, '')),
    good: both(deployment('', `      annotations:\n        ${REQUEST}\n`)),
  },
});

export const unreadRequest = defineRule({
  code: 'request-key',
  fixable: true,
  area,
  severity: 'info',
  title: 'A request is under a key that the injector does not read',
  explanation:
    'It names a config, but is a label, or has another prefix or letter case. If your injector runs with another annotation namespace, say so in the settings.',
  example: { bad: both(pod({ annotation: 'injector.example.com/request: logs' })), good: both(pod()) },
});

export const ignoredNamespace = defineRule({
  code: 'request-in-ignored-namespace',
  fixable: true,
  area,
  severity: 'warning',
  title: 'A request is in a namespace that the injector ignores',
  explanation: 'Pods in `kube-system` and `kube-public` never get a sidecar.',
  example: { bad: both(pod({ namespace: 'kube-system' })), good: both(pod()) },
});

export const accountKept = defineRule({
  code: 'service-account-kept',
  area,
  severity: 'info',
  title: "A config's service account is not applied",
  explanation:
    "The injector sets the account only on pods that have none, or `default`. The sidecar runs as the pod's own account, so that one needs its rights.",
  example: {
    bad: both(pod({ spec: 'serviceAccountName: web\n' }), `${LOGS}serviceAccountName: reader\n`),
    good: both(pod(), `${LOGS}serviceAccountName: reader\n`),
  },
});

export const nameClash = defineRule({
  code: 'pod-name-clash',
  area,
  severity: 'error',
  title: 'Two containers or volumes share a name after injection',
  explanation:
    'The injector appends containers without looking at their names, and the API server refuses the result. Containers and init containers share one set of names.',
  example: { bad: both(pod({ app: 'logs' })), good: both(pod()) },
});

export const mountPathClash = defineRule({
  code: 'mount-path-clash',
  area,
  severity: 'error',
  title: 'Two mounts share a path after injection',
  explanation:
    'The injector skips a mount only where the container already mounts that volume. It does not look at paths, and the API server refuses two mounts at one.',
  example: { bad: both(ownMount('/var/log'), WITH_VOLUME), good: both(ownMount('/data'), WITH_VOLUME) },
});

export const mountWithoutVolume = defineRule({
  code: 'mount-without-volume',
  fixable: true,
  area,
  severity: 'error',
  title: 'A mount names no volume after injection',
  explanation: 'Neither the config nor the pod declares the volume, so the API server refuses the pod.',
  example: { bad: both(pod(), MOUNTING), good: both(pod(), WITH_VOLUME) },
});

export const noVolumeList = defineRule({
  code: 'pod-without-volumes',
  fixable: true,
  area,
  severity: 'error',
  title: 'The injector cannot add the first volume',
  explanation:
    "Its patch appends to `volumes`, and fails where that list is missing. The service account's token usually provides one, but not with `automountServiceAccountToken: false`. Give the pod any volume.",
  example: {
    bad: both(pod({ spec: NO_TOKEN }), WITH_VOLUME),
    good: both(pod({ spec: NO_TOKEN + volume('scratch') }), WITH_VOLUME),
  },
});

const withSettings = (namespace: string) => ({
  ...both(pod(), `${LOGS}volumes:\n  - name: settings\n    configMap: { name: log-settings }\n`),
  'settings.yaml': `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: log-settings\n  namespace: ${namespace}\n`,
});

export const volumeSourceElsewhere = defineRule({
  code: 'volume-source-elsewhere',
  area,
  severity: 'warning',
  title: 'An injected volume names an object of another namespace',
  explanation:
    'The injector copies a volume, but not the ConfigMap or Secret that it names. Each namespace with a requesting pod needs its own copy, unless the volume is `optional`.',
  example: { bad: withSettings('kube-system'), good: withSettings('shop') },
});
