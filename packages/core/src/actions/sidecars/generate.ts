import { freeFileName, isDnsLabel, isDnsSubdomain } from '../../base/names.ts';
import { code, listOf, plural } from '../../base/words.ts';
import { isLabelled } from '../../domains/injector/configs/entries.ts';
import { CONFIG_MAP_LABEL, fileNameFor } from '../../domains/injector/configs/identity.ts';
import { flatFields } from '../../domains/injector/configs/merge.ts';
import type { Sidecar } from '../../domains/injector/configs/types.ts';
import { type Generated, type Refusal, refuse } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { type CommentedDocument, renderDocuments, renderYaml } from '../../source/render.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';

export interface ConfigMapOptions {
  readonly name?: string;
  /** The injector's. The default is that of its Deployment or its ConfigMaps in the workspace. */
  readonly namespace?: string;
}

const DEFAULT_NAME = 'sidecar-configs';

/** `kubectl apply` copies a ConfigMap into an annotation, and annotations hold 256 KiB. */
const BYTES_PER_CONFIG_MAP = 200_000;
const MAX_BYTES = 1_048_576;

/** No fewer than the bytes that the text takes as a JSON string. */
const bytesOf = (text: string): number =>
  JSON.stringify(text).length + 5 * (text.length - text.replace(/[^ -~\n]|[<>&]/g, '').length);

/** A config that needs no parent. */
export function flatText({ resolved }: Sidecar, name: string): string {
  return renderYaml({ name, ...(resolved && flatFields(resolved)) });
}

function injectorNamespace(index: WorkspaceIndex): string | undefined {
  const deployment = index.ofKind('Deployment').find(({ root }) => {
    const containers = root.get('spec', 'template', 'spec', 'containers').items;
    return containers.some((container) => container.get('image').text?.includes(CONFIG_MAP_LABEL.value));
  });
  const holders = [...(deployment ? [deployment] : []), ...index.ofKind('ConfigMap').filter(isLabelled)];
  return holders.map(({ root }) => root.get('metadata', 'namespace').text ?? '').find(isDnsLabel);
}

type Entry = [key: string, text: string];

function pack(entries: readonly Entry[]): Entry[][] {
  const packs: Entry[][] = [];
  let room = 0;
  for (const entry of entries) {
    const size = bytesOf(entry.join(': '));
    if (size > room) {
      packs.push([]);
      room = BYTES_PER_CONFIG_MAP;
    }
    packs.at(-1)?.push(entry);
    room -= size;
  }
  return packs;
}

const labelsOf = (sidecars: readonly Sidecar[]): string => listOf(sidecars.map(({ detail }) => code(detail.label)));

function nothingToGenerate({ report }: Analysis): Refusal {
  const [first] = report.sidecars;
  if (!first) return refuse('There is no sidecar config. Open the files that the injector loads.');
  const problem = report.problems.find(({ message }) => message === first.detail.failure?.reason);
  return refuse(`No config can be loaded. ${first.detail.failure?.reason}`, problem?.fixes);
}

/** The files are the source, so they beat an earlier copy of this ConfigMap, though the injector prefers that. */
function chosenOf(sidecars: readonly Sidecar[]): Sidecar[] {
  const chosen = new Map<string | null, Sidecar>();
  for (const sidecar of sidecars) {
    const earlier = chosen.get(sidecar.detail.identity);
    const beaten = earlier?.entry === null && sidecar.entry !== null;
    if (sidecar.resolved && !beaten) chosen.set(sidecar.detail.identity, sidecar);
  }
  return [...chosen.values()];
}

/** Every config that loads, flattened into a ConfigMap with the injector's label. */
export function generateSidecarConfigMap(analysis: Analysis, options: ConfigMapOptions = {}): Generated | Refusal {
  const { index, report } = analysis;
  const name = options.name || DEFAULT_NAME;
  const known = options.namespace || injectorNamespace(index);
  const namespace = known ?? index.settings.namespace;
  if (!isDnsSubdomain(name) || name.length > 240) {
    return refuse(`${code(name)} is no valid name for a ConfigMap. Use lower-case letters, digits, dashes and dots.`);
  }
  if (!isDnsLabel(namespace)) {
    return refuse(`${code(namespace)} is no valid namespace. Use lower-case letters, digits and dashes.`);
  }
  const chosen = chosenOf(report.sidecars);
  if (chosen.length === 0) return nothingToGenerate(analysis);

  const keys = new Set<string>();
  const entries = chosen.map((sidecar): Entry => {
    const key = freeFileName(fileNameFor(sidecar.detail.label), (candidate) => keys.has(candidate));
    keys.add(key);
    return [key, flatText(sidecar, sidecar.detail.label)];
  });
  const huge = entries.find(([, text]) => bytesOf(text) > MAX_BYTES);
  if (huge) return refuse(`${code(huge[0])} is larger than the 1 MiB that a ConfigMap holds. Keep it as a file.`);

  const packs = pack(entries);
  const broken = report.sidecars.filter(({ resolved }) => !resolved);
  const colons = chosen.filter((sidecar) => sidecar.name?.includes(':'));
  const warnings = [
    broken.length > 0 && `Left out, as they cannot be loaded: ${labelsOf(broken)}.`,
    colons.length > 0 &&
      `Rename ${labelsOf(colons)} first: the released injector refuses a name with two colons, and then ignores every ConfigMap.`,
  ].filter((note) => note !== false);
  const placeholder = known
    ? []
    : [`The namespace ${code(namespace)} is a placeholder: use the one that the injector runs in.`];
  const documents = packs.map((data, at): CommentedDocument => {
    const labels = { [CONFIG_MAP_LABEL.key]: CONFIG_MAP_LABEL.value };
    const metadata = { name: at === 0 ? name : `${name}-${at + 1}`, namespace, labels };
    const comment = [...(at === 0 ? warnings : []), ...placeholder].join('\n');
    return { comment, value: { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: Object.fromEntries(data) } };
  });
  const split = `The configs fill ${packs.length} ConfigMaps, each small enough for \`kubectl apply\`.`;
  return {
    ok: true,
    text: renderDocuments(documents),
    fileName: `${name}.yaml`,
    destination: `Apply it in the injector's namespace. It holds ${plural(entries.length, 'config')}, written out in full, since \`inherits\` does not work in a ConfigMap.`,
    notes: [...warnings, ...(packs.length > 1 ? [split] : [])],
  };
}
