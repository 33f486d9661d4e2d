/** What stops a pod from being created once the injector has changed it. */
import { addTo, groupBy } from '../../../base/collections.ts';
import { code, listOf } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { appendItems, setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import { hasPlaceholder } from '../../../source/placeholders.ts';
import type { Json } from '../../../source/tree.ts';
import type { ResolvedSidecar } from '../configs/types.ts';
import { addedVolumes, CONTAINER_LISTS, listIn, mountPathOf, nameOf } from './inject.ts';
import { mountPathClash, mountWithoutVolume, nameClash, noVolumeList } from './rules.ts';
import type { PodTemplate, Spec } from './template.ts';

export interface Injection {
  readonly template: PodTemplate;
  readonly config: ResolvedSidecar;
  /** The config's name, ready for a message. */
  readonly label: string;
  readonly spec: Spec;
  /** A field of the config file that declares volumes, if they can be added there. */
  readonly volumes: Field | undefined;
}

const REFUSED = 'so the API server refuses the pod';

/** Of each kind, for one pod. Every pod of a config repeats them, and the rest show once these are mended. */
const MAX_FAULTS = 10;

const containersOf = (spec: Spec): Json[] => CONTAINER_LISTS.flatMap((key) => listIn(spec, key));

const repeatsIn = (names: readonly string[]): string[] =>
  [...groupBy(names, (name) => name)]
    .filter(([name, uses]) => name !== '' && uses.length > 1)
    .slice(0, MAX_FAULTS)
    .map(([name]) => name);

const aboutOf = ({ request }: PodTemplate, value: string): string => `${request.identity}/${value}`;

function nameClashes({ template, label, spec }: Injection): Finding[] {
  const written = CONTAINER_LISTS.flatMap((key) => template.field.get('spec', key).items);
  const own = new Map(written.map((container) => [container.get('name').text, container.get('name')]));
  const clash = (noun: string, name: string, at: Field | undefined): Finding => {
    const message = `With ${label} injected, two ${noun}s are named ${code(name)}, ${REFUSED}. Rename one of them.`;
    return nameClash.at(at ?? template.request, message, { about: aboutOf(template, `${noun}/${name}`) });
  };
  return [
    ...repeatsIn(containersOf(spec).map(nameOf)).map((name) => clash('container', name, own.get(name))),
    ...repeatsIn(listIn(spec, 'volumes').map(nameOf)).map((name) => clash('volume', name, undefined)),
  ];
}

/** The names of the containers in which each value is at fault. */
function offenders(spec: Spec, faultsIn: (mounts: Json[]) => readonly string[]): [string, string][] {
  const found = new Map<string, string[]>();
  for (const container of containersOf(spec)) {
    for (const value of new Set(faultsIn(listIn(container, 'volumeMounts')))) addTo(found, value, nameOf(container));
  }
  return [...found].slice(0, MAX_FAULTS).map(([value, names]) => [value, listOf(names.map(code))]);
}

function pathClashes({ template, label, spec }: Injection): Finding[] {
  return offenders(spec, (mounts) => repeatsIn(mounts.map(mountPathOf))).map(([path, containers]) => {
    const message = `With ${label} injected, two mounts share the path ${code(path)} in ${containers}, ${REFUSED}. Change one path.`;
    return mountPathClash.at(template.request, message, { about: aboutOf(template, path) });
  });
}

function danglingMounts({ template, label, spec, volumes }: Injection): Finding[] {
  const known = new Set(['', ...listIn(spec, 'volumes').map(nameOf), ...template.claims]);
  if (template.field.get('spec', 'volumes').unknown || [...known].some(hasPlaceholder)) return [];
  const dangling = (mounts: Json[]): string[] =>
    mounts.map(nameOf).filter((name) => !known.has(name) && !hasPlaceholder(name));
  return offenders(spec, dangling).map(([name, containers]) => {
    const message = `With ${label} injected, ${code(name)} is mounted in ${containers} but is no volume, ${REFUSED}. Add the volume to the config, or to the pod.`;
    const volume = [{ name, emptyDir: {} }];
    const title = `Add an \`emptyDir\` volume ${code(name)} to the`;
    const fixes = [
      volumes && !lacksVolumeList(template) ? suggestion(`${title} config`, appendItems(volumes, volume)) : undefined,
      suggestion(`${title} pod`, appendItems(template.field.get('spec', 'volumes'), volume)),
    ];
    return mountWithoutVolume.at(template.request, message, { about: aboutOf(template, name), fixes });
  });
}

/** The API server gives every other pod a volume for its token. */
function lacksVolumeList({ spec, claims, field }: PodTemplate): boolean {
  const none = listIn(spec, 'volumes').length + claims.length === 0 && !field.get('spec', 'volumes').unknown;
  return none && spec.automountServiceAccountToken === false;
}

function failedPatch({ template, config, label }: Injection): Finding[] {
  if (!lacksVolumeList(template) || addedVolumes(template, config).length === 0) return [];
  const spec = template.field.get('spec');
  const message = `This pod has no volumes, not even its token's, and the injector can only append to a list that exists. Its patch for ${label} fails, and the pod is not created. Give the pod a volume.`;
  const fix = suggestion(
    'Add an empty volume to the pod',
    setValue(spec.get('volumes'), [{ name: 'injector-anchor', emptyDir: {} }]),
  );
  return [noVolumeList.at(spec.get('automountServiceAccountToken'), message, { fixes: [fix] })];
}

export const checkInjection = (injection: Injection): Finding[] =>
  [failedPatch, nameClashes, pathClashes, danglingMounts].flatMap((check) => check(injection));
