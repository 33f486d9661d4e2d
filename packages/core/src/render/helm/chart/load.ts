/** Loads a chart and the charts below it. */

import { addTo } from '../../../base/collections.ts';
import { formatCount, LIMITS } from '../../../base/limits.ts';
import { joinPath } from '../../../base/paths.ts';
import { code } from '../../../base/words.ts';
import { limitReached } from '../../../model/limit-rules.ts';
import type { Finding } from '../../../model/problem.ts';
import { Field } from '../../../source/field.ts';
import { skipDocument } from '../../../source/parse.ts';
import type { Span } from '../../../source/span.ts';
import { startOf } from '../../../source/span.ts';
import type { FileTree } from '../../file-tree.ts';
import { renderDeclined, renderFailed } from '../../rules.ts';
import { parseVersion } from '../functions/semver.ts';
import { formatFloat } from '../template/numbers.ts';
import { type Dict, dict } from '../template/value.ts';
import { unpack } from './archive.ts';
import { type ChartFile, type Folder, spanOf, subfolder, workspaceFolder } from './folder.ts';
import { documentsOf, faultIn, valuesIn } from './values-file.ts';

export interface Chart {
  readonly folder: Folder;
  /** The root of `Chart.yaml`. */
  readonly metadata: Field;
  readonly name: string;
  readonly dependencies: readonly Field[];
  readonly defaults: Dict;
  readonly subcharts: readonly Chart[];
  /** Some chart below it could not be loaded, and a finding says why. */
  readonly isPartial: boolean;
}

/** Helm reads the metadata by way of JSON, so `appVersion: 1.10` becomes `1.1`. */
export function textOf(field: Field): string {
  const value = field.node?.kind === 'scalar' ? field.node.value : null;
  if (typeof value !== 'number' || field.node?.kind !== 'scalar' || !field.node.float) return String(value ?? '');
  const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((count) => Number(value.toPrecision(count)));
  return formatFloat(digits.find((short) => Math.fround(short) === Math.fround(value)) ?? value);
}

export const spanOfField = ({ archive }: Folder, field: Field): Span =>
  archive === undefined ? field.span : startOf(archive);

export const isOutside = (path: string): boolean => /^(?:\/|\.\.(?:\/|$))/.test(path);

function metadataFault(metadata: Field, dependencies: readonly Field[]): [Field, string] | undefined {
  const [name, version, type] = [metadata.get('name'), metadata.get('version'), metadata.get('type')];
  if (!/^[^/]+$/.test(textOf(name))) return [name, 'needs a `name`, without a slash'];
  if (!parseVersion(textOf(version))) return [version, 'needs a `version` such as `1.0.0`'];
  if (!['', 'application', 'library'].includes(textOf(type)))
    return [type, 'must have the `type` `application` or `library`'];
  const taken = new Set<string>();
  for (const dependency of dependencies) {
    const alias = dependency.get('alias');
    const known = textOf(alias) || textOf(dependency.get('name'));
    if (!dependency.isMap) return [dependency, 'has a dependency that is not a map'];
    if (!/^[\w-]*$/.test(textOf(alias))) return [alias, 'has an alias with more than letters, digits, `-` and `_`'];
    if (taken.has(known)) return [dependency, `has two dependencies that go by ${code(known)}`];
    taken.add(known);
  }
  return undefined;
}

const ARCHIVE_FAULTS = {
  damaged: 'is not a packed chart, or is damaged. Fetch it again with `helm dependency build`',
  escapes: 'holds a path that leads out of the chart, so Helm refuses it',
};

export class ChartLoader {
  private readonly tree: FileTree;
  private readonly findings: Finding[];
  private charts = 0;
  private unpacked = 0;

  constructor(tree: FileTree, findings: Finding[]) {
    this.tree = tree;
    this.findings = findings;
  }

  private report(finding: Finding): undefined {
    this.findings.push(finding);
  }

  /** `trail` holds the folders that led here. */
  load(folder: Folder, trail: readonly string[] = []): Chart | undefined {
    const file = folder.read('Chart.yaml');
    const about = folder.path;
    if (!file) {
      const first = folder.read(folder.names[0] ?? '');
      const message = `${code(folder.path || '.')} has no \`Chart.yaml\`, so Helm cannot load it as a chart.`;
      return this.report(renderFailed.at(first ? spanOf(first) : null, message, { about }));
    }
    if (++this.charts > LIMITS.chartsPerRelease) {
      const message = `This release has more than ${LIMITS.chartsPerRelease} charts. The rest are left out.`;
      return this.charts > LIMITS.chartsPerRelease + 1
        ? undefined
        : this.report(limitReached.at(spanOf(file), message));
    }
    const [values, requirements] = [folder.read('values.yaml'), folder.read('requirements.yaml')];
    const unreadable = faultIn(file) ?? (values && faultIn(values)) ?? (requirements && faultIn(requirements));
    if (unreadable) return this.report(unreadable);

    const metadata = rootOf(file);
    const listed = requirements && rootOf(requirements).get('dependencies');
    const dependencies = (listed?.exists ? listed : metadata.get('dependencies')).items;
    const fault = metadataFault(metadata, dependencies);
    if (fault)
      return this.report(
        renderFailed.at(spanOfField(folder, fault[0]), `\`Chart.yaml\` ${fault[1]}, so Helm refuses the chart.`, {
          about,
        }),
      );

    const before = this.findings.length;
    const inner = [...trail, folder.path];
    const subcharts = this.vendored(folder, inner);
    for (const dependency of dependencies) {
      const isThere = subcharts.some(({ name }) => name === textOf(dependency.get('name')));
      const local =
        isThere || folder.archive !== undefined ? undefined : this.local(dependency.get('repository'), folder, inner);
      if (local) subcharts.push(local);
    }
    const defaults = values ? valuesIn(values) : dict();
    const isPartial = this.findings.length > before || this.charts > LIMITS.chartsPerRelease;
    return { folder, metadata, name: textOf(metadata.get('name')), dependencies, defaults, subcharts, isPartial };
  }

  /** The charts under `charts/`. */
  private vendored(folder: Folder, trail: readonly string[]): Chart[] {
    const groups = new Map<string, string[]>();
    for (const name of folder.names) {
      const first = name.startsWith('charts/') && !name.endsWith('.prov') && /^charts\/[^_.][^/]*\/?/.exec(name)?.[0];
      if (first) addTo(groups, first, name);
    }
    return [...groups].flatMap(([first, names]) => {
      const file = first.endsWith('/') ? undefined : folder.read(first);
      const inner = file ? this.unpack(file) : subfolder(folder, first, names);
      return (inner && this.load(inner, trail)) ?? [];
    });
  }

  private unpack(file: ChartFile): Folder | undefined {
    const { path } = file.source;
    const found = this.unpacked > LIMITS.packedChartBytes ? 'oversized' : unpack(file.source);
    if (typeof found !== 'string') this.unpacked += found.bytes;
    if (found === 'oversized' || this.unpacked > LIMITS.packedChartBytes) {
      this.unpacked = Infinity;
      const message = `With ${code(path)}, the packed charts unpack to more than ${formatCount(LIMITS.packedChartBytes)} bytes. It is left out.`;
      return this.report(limitReached.at(spanOf(file), message, { about: path }));
    }
    if (typeof found === 'string') {
      const fault = path.endsWith('.tgz')
        ? ARCHIVE_FAULTS[found]
        : 'is not a chart, and Helm takes nothing else in `charts/`. Move it, or list it in `.helmignore`';
      return this.report(renderFailed.at(spanOf(file), `${code(path)} ${fault}.`, { about: path }));
    }
    const archive = file.archive ?? path;
    const read = (name: string): ChartFile | undefined => {
      const source = found.files.get(name);
      return source && { source, archive };
    };
    return { path, archive, names: [...found.files.keys()], read };
  }

  /** A `file://` dependency, as `helm dependency build` would bring it. */
  private local(repository: Field, from: Folder, trail: readonly string[]): Chart | undefined {
    const written = /^file:\/\/(.*)/.exec(textOf(repository))?.[1];
    if (written === undefined) return undefined;
    const path = joinPath(from.path, written);
    if (written.startsWith('/') || isOutside(path)) {
      const message = `${code(written)} lies outside the files that are open, so this dependency is left out. Open a folder that holds both charts.`;
      return this.report(renderDeclined.at(repository, message));
    }
    if (trail.includes(path))
      return this.report(
        renderFailed.at(repository, `The chart in ${code(path || '.')} depends on itself through this dependency.`),
      );
    const folder = workspaceFolder(this.tree, path);
    if (folder.names.length > 0) return this.load(folder, trail);
    return this.report(
      renderFailed.at(repository, `There is no chart in ${code(path || '.')}, so Helm cannot build this dependency.`),
    );
  }
}

function rootOf({ source }: ChartFile): Field {
  const doc = documentsOf(source).find(({ root }) => root);
  return Field.rootOf(doc ?? { ...skipDocument(''), file: source.path, doc: 0, lineStarts: [0], yaml: true });
}
