/** An environment as the texts of a form, and back. */
import type { Environment } from '@slipway/core/view';

export type Tool = 'kustomize' | 'chart' | 'paths';

export interface EnvironmentForm {
  name: string;
  tool: Tool;
  folder: string;
  /** One to a line: values files for a chart, and otherwise paths. */
  files: string;
  /** `key=value`, one to a line: `set` for a chart, and otherwise placeholders. */
  pairs: string;
  release: string;
  namespace: string;
  strimzi: string;
}

const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);

const pairsText = (pairs: Record<string, unknown> = {}): string =>
  Object.entries(pairs)
    .map(([key, value]) => `${key}=${value}`)
    .join('\n');

export function toForm(environment: Environment): EnvironmentForm {
  const { name, namespace = '', strimzi = 'auto', variables } = environment;
  const common = { name, namespace, strimzi, folder: '', files: '', release: '', pairs: pairsText(variables) };
  if ('kustomize' in environment) return { ...common, tool: 'kustomize', folder: environment.kustomize };
  if ('paths' in environment) return { ...common, tool: 'paths', files: environment.paths.join('\n') };
  const { chart, values = [], set, release = '' } = environment;
  return { ...common, tool: 'chart', folder: chart, files: values.join('\n'), pairs: pairsText(set), release };
}

const PAIR = /^((?:[^=\\]|\\.)+)=(.*)$/;

/** `taken` are the names of the other declared environments, and `paths` those of the workspace's files. */
export function faultsOf(form: EnvironmentForm, taken: readonly string[], paths: readonly string[]) {
  const exists = (named: string): boolean =>
    paths.some(
      (path) =>
        path === named || (form.tool === 'paths' && (named === '.' || path.startsWith(`${named.replace(/\/$/, '')}/`))),
    );
  const missing = form.tool === 'kustomize' ? undefined : linesOf(form.files).find((line) => !exists(line));
  const unpaired = linesOf(form.pairs).find((line) => !PAIR.test(line));
  const name = form.name.trim();
  return {
    name: name === '' ? 'Give it a name.' : taken.includes(name) ? 'Another environment has this name.' : null,
    folder: form.tool !== 'paths' && form.folder === '' ? 'The files have no such folder.' : null,
    files: missing
      ? `\`${missing}\` is not among the files. Give its whole path.`
      : form.tool === 'paths' && linesOf(form.files).length === 0
        ? 'Give a file or a folder.'
        : null,
    pairs: unpaired ? `\`${unpaired}\` has no value. Write \`key=value\`.` : null,
    namespace: /^(?:[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?)?$/.test(form.namespace.trim())
      ? null
      : 'Use lower-case letters, digits and `-`.',
  };
}

/** What the form does not show, such as a chart's `apiVersions`, is kept from `before`. */
export function fromForm(form: EnvironmentForm, before: Environment | undefined): Environment {
  const entries = linesOf(form.pairs).flatMap((line): [string, string][] => {
    const [, key, value = ''] = PAIR.exec(line) ?? [];
    return key === undefined ? [] : [[key.trim(), value.trim()]];
  });
  const pairs = entries.length > 0 ? Object.fromEntries(entries) : undefined;
  const files = linesOf(form.files);
  const chart = before && 'chart' in before ? before : undefined;
  const own = {
    kustomize: { kustomize: form.folder, variables: pairs },
    paths: { paths: files, variables: pairs },
    chart: {
      chart: form.folder,
      values: files.length > 0 ? files : undefined,
      set: pairs,
      release: form.release.trim() || undefined,
      variables: chart?.variables,
      apiVersions: chart?.apiVersions,
    },
  }[form.tool];
  const environment: Environment = {
    name: form.name.trim(),
    ...own,
    namespace: form.namespace.trim() || undefined,
    strimzi: form.strimzi === 'auto' ? undefined : form.strimzi,
  };
  // This drops the keys that hold nothing.
  return JSON.parse(JSON.stringify(environment));
}
