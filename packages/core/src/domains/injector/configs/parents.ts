/** Why an `inherits` leads to no config that loads. */
import { groupBy } from '../../../base/collections.ts';
import { nearest } from '../../../base/nearest.ts';
import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { setValue } from '../../../source/edit.ts';
import type { Config } from './config.ts';
import type { Found } from './find.ts';
import { baseNameOf, identityOf, inheritsPath } from './identity.ts';
import { brokenParent, inheritanceCycle, missingParent, upwardParent } from './rules.ts';

/** Looking for a near miss, or pasting a parent, is much work, so it is done only for the first few of a report. */
export const MAX_SUGGESTIONS = 50;

const LONGEST_CYCLE_SHOWN = 5;

export function cycleAt(cycle: readonly Config[], at: number): Finding {
  const member = (step: number): Config => cycle[(at + step) % cycle.length] as Config;
  const names = cycle.slice(0, LONGEST_CYCLE_SHOWN).map((_, step) => code(baseNameOf(member(step).file)));
  const way = [...names, ...(cycle.length > names.length ? ['…'] : []), names[0]].join(' → ');
  const message = `${way} is a cycle, so the injector cannot load any config on it. Remove one \`inherits\`.`;
  return inheritanceCycle.at(member(0).inherits?.field ?? member(0).root, message);
}

export function brokenAncestor(config: Config, culprit: Config): Finding {
  const message = `This config inherits from ${code(culprit.file)}, which cannot be loaded, so neither can it. Fix that file.`;
  return brokenParent.at(config.inherits?.field ?? config.root, message);
}

export class ParentFinder {
  private readonly found: Found;
  private readonly paths: ReadonlyMap<string, unknown>;
  private entries: ReadonlyMap<string | undefined, unknown> | undefined;
  private suggestions = 0;

  constructor(found: Found, paths: ReadonlyMap<string, unknown>) {
    this.found = found;
    this.paths = paths;
  }

  /** The files that inherit from `config`, which it cannot inherit in turn. */
  private familyOf(config: Config): Set<Config> {
    const children = groupBy(this.found.byPath.values(), ({ inherits }) => inherits?.target);
    const family = new Set([config]);
    for (const { file } of family) for (const child of children.get(file) ?? []) family.add(child);
    return family;
  }

  /** The path that was probably meant: to the config of that name, a file of that name, or one spelt much like it. */
  private meant(config: Config, written: string): string | undefined {
    if (++this.suggestions > MAX_SUGGESTIONS) return undefined;
    const family = this.familyOf(config);
    const choices = [...this.found.byPath.values()].flatMap((other) => {
      const path = family.has(other) || other.failure ? undefined : inheritsPath(config.file, other.file);
      return path ? [{ path, identity: other.identity }] : [];
    });
    const paths = choices.map(({ path }) => path);
    const file = baseNameOf(written).replace(/\.ya?ml$/, '');
    return (
      choices.find(({ identity }) => identity === identityOf(written))?.path ??
      paths.find((path) => baseNameOf(path).replace(/\.ya?ml$/, '') === file) ??
      nearest(written, paths)
    );
  }

  explain(config: Config, { field, path, target, upward }: NonNullable<Config['inherits']>): Finding {
    if (field.unknown) {
      const message = `${code(path)} holds a placeholder, so the parent is unknown and this config is not resolved. Fill it in.`;
      return missingParent.at(field, message, { severity: 'info' });
    }
    if (!upward && this.paths.has(target)) {
      const message = `${code(target)} ${this.found.firstDocs.get(target)?.fatal ? 'does not parse' : 'is no sidecar config'}, so this config cannot be loaded. Fix that file, or inherit another.`;
      return brokenParent.at(field, message);
    }
    const back = upward && this.found.byPath.has(target) && target !== config.file;
    const meant = upward ? back && inheritsPath(config.file, target) : this.meant(config, path);
    const fixes = meant ? [suggestion(`Inherit ${code(meant)}`, setValue(field, meant))] : [];
    if (upward) {
      const message = `${code(path)} leads upward, which the design forbids, though the released injector follows it. Keep the parent in this config's folder, or below it.`;
      return upwardParent.at(field, message, { fixes });
    }
    this.entries ??= groupBy(this.found.configs, ({ entry }) => entry?.field.name);
    const wayOut = meant
      ? `Did you mean ${code(meant)}?`
      : this.entries.has(path)
        ? 'A ConfigMap entry cannot be a parent: save it as a file.'
        : "Add that file, or give a path from this config's folder.";
    return missingParent.at(field, `There is no file ${code(target)}, so this config cannot be loaded. ${wayOut}`, {
      fixes,
    });
  }
}
