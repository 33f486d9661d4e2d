/** Pieces of the examples in the reference of problem codes. */

export const container = (name: string, rest = ''): string =>
  `containers:\n  - name: ${name}\n    image: example/${name}:1\n${rest}`;

export const LOGS = `name: logs\n${container('logs')}`;

export function configMap(entry: string, labels = '  labels:\n    app: k8s-sidecar-injector\n'): string {
  const indented = entry.replace(/^(?=.)/gm, '    ');
  return `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: sidecars\n${labels}data:\n  logs: |\n${indented}`;
}
