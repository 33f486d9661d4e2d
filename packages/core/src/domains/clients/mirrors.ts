/** The aliases by which a KafkaMirrorMaker2 names its clusters. */
import { flatMap } from '../../base/collections.ts';
import { code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import type { ReleaseChoice } from '../../workspace/release.ts';
import type { Resource } from '../../workspace/resources.ts';
import { known } from '../routes/read.ts';
import { mirrorAlias, mirrorTarget } from './rules.ts';

/** By alias. Undefined where a placeholder may hide one, or there is no such list. */
function clustersOf(spec: Field): ReadonlyMap<string, Field> | undefined {
  const { items } = spec.get('clusters');
  const named = items.flatMap((item) => {
    const alias = known(item.get('alias'));
    return alias === undefined ? [] : [[alias, item] as const];
  });
  return items.length > 0 && named.length === items.length ? new Map(named) : undefined;
}

function checkDeclared(spec: Field, clusters: ReadonlyMap<string, Field>): Finding[] {
  const mirrors = spec.get('mirrors').items;
  const hasTarget = spec.get('target').exists;
  const uses = [
    ...(hasTarget ? [] : [spec.get('connectCluster'), ...mirrors.map((mirror) => mirror.get('targetCluster'))]),
    ...mirrors.flatMap((mirror) => (mirror.get('source').exists ? [] : mirror.get('sourceCluster'))),
  ];
  const choices = listOf([...clusters.keys()].map(code), 'or');
  return uses.flatMap((field) => {
    const alias = known(field);
    if (alias === undefined || clusters.has(alias)) return [];
    const message = `No entry of \`clusters\` has the alias ${code(alias)}, so the operator refuses the resource. Use ${choices}.`;
    return mirrorAlias.at(field, message);
  });
}

function checkTargets(spec: Field, home: Field, { release, assumed }: ReleaseChoice): Finding[] {
  const alias = known(home);
  const clusters = clustersOf(spec);
  const targets = spec.get('mirrors').items.map((mirror) => mirror.get('targetCluster'));
  const serversOf = (name: string): Field | undefined => clusters?.get(name)?.get('bootstrapServers');
  const isUniform = targets.every(({ text }) => text === targets[0]?.text) && home.name === 'connectCluster';
  const takesTwins = assumed || release.mirrorTarget === 'any' || release.mirrorTarget === 'same-servers';
  return flatMap(targets, (field) => {
    const target = known(field);
    if (alias === undefined || target === undefined || target === alias) return [];
    const [ours, theirs] = [serversOf(alias), serversOf(target)];
    if (takesTwins && (!ours || !theirs || ours.unknown || theirs.unknown || ours.text === theirs.text)) return [];
    const isRefused = !assumed && release.mirrorTarget !== 'any';
    const outcome = isRefused
      ? `so Strimzi ${release.id} refuses the resource`
      : `so its records go to ${code(alias)}, or on newer releases the resource is refused`;
    const message = `This mirror’s target is ${code(target)}, but the workers run against ${code(alias)}, ${outcome}. Each target needs a KafkaMirrorMaker2 of its own, whose \`connectCluster\` it is.`;
    const fixes = isUniform ? [suggestion(`Run the workers against ${code(target)}`, setValue(home, target))] : [];
    return [mirrorTarget.at(field, message, { severity: isRefused ? 'error' : 'warning', fixes })];
  });
}

function checkDistinct(spec: Field, home: Field, { release, assumed }: ReleaseChoice): Finding[] {
  if (assumed || release.mirrorTarget !== 'distinct') return [];
  const seen = new Set([known(home)]);
  return flatMap(spec.get('mirrors').items, (mirror) => {
    const field = mirror.get('source').exists ? mirror.get('source', 'alias') : mirror.get('sourceCluster');
    const alias = known(field);
    const isRepeated = alias !== undefined && seen.has(alias);
    seen.add(alias);
    if (!isRepeated) return [];
    const message = `${code(alias)} is already the target or another mirror’s source, so Strimzi ${release.id} refuses the resource. Give each source an alias of its own.`;
    return [mirrorAlias.at(field, message)];
  });
}

export function checkMirrors({ root }: Resource, choice: ReleaseChoice): Finding[] {
  const spec = root.get('spec');
  const clusters = clustersOf(spec);
  const undeclared = clusters ? checkDeclared(spec, clusters) : [];
  if (undeclared.length > 0) return undeclared;
  const home = spec.get('target').exists ? spec.get('target', 'alias') : spec.get('connectCluster');
  const astray = checkTargets(spec, home, choice);
  return astray.length > 0 ? astray : checkDistinct(spec, home, choice);
}
