/** Rewrites that start a version and move `latest`. Neither changes what any other version resolves to. */

import { freeFileName, freeName } from '../../base/names.ts';
import { code, listOf } from '../../base/words.ts';
import { memberOf } from '../../domains/injector/configs/decode.ts';
import {
  baseNameOf,
  fileNameFor,
  inheritsPath,
  isLatest,
  LATEST,
  nextVersion,
} from '../../domains/injector/configs/identity.ts';
import type { Sidecar } from '../../domains/injector/configs/types.ts';
import type { ItemRef } from '../../model/item.ts';
import type { Refusal, Rewrite } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { Refused } from '../../report/transaction.ts';
import { replaceEntry, setValue } from '../../source/edit.ts';
import { renderYaml } from '../../source/render.ts';
import { flatText } from './generate.ts';
import { rewrite, type SidecarTransaction } from './transaction.ts';

const versionsOf = (draft: SidecarTransaction, sidecar: Sidecar): string[] =>
  draft.family(sidecar).map(({ version }) => version?.toLowerCase() ?? '');

const isSame = (a: Sidecar, b: Sidecar): boolean => JSON.stringify(a.resolved) === JSON.stringify(b.resolved);

/** Gives a config that is named `latest` a version of its own, so that the name is free. */
function freeze(draft: SidecarTransaction, sidecar: Sidecar, version: string): Sidecar {
  const label = `${sidecar.name}:${version}`;
  draft.editIn(sidecar.file, setValue(memberOf(draft.config(sidecar).root, 'name'), label));
  draft.notes.push(`What is ${code(sidecar.detail.label)} today stays available as ${code(label)}.`);
  return draft.sidecar(sidecar.detail.id);
}

/** Adds a config beside `base` that resolves as it does: a file that inherits it, or an entry that copies it. */
function derive(draft: SidecarTransaction, base: Sidecar, version: string): Sidecar {
  const name = `${base.name}:${version}`;
  const { entry } = draft.config(base);
  if (!entry?.field.parent) {
    const text = renderYaml({ name, inherits: baseNameOf(base.file) });
    return draft.sidecar(draft.create(base.file, fileNameFor(name), text));
  }
  const data = entry.field.parent;
  const key = freeFileName(fileNameFor(name), (candidate) => data.get(candidate).node !== undefined);
  draft.editIn(base.file, setValue(data.get(key), flatText(base, name)));
  draft.notes.push('`inherits` does not work in a ConfigMap, so each new entry is a full copy.');
  return draft.sidecar(base.detail.id.slice(0, -entry.field.name.length) + key);
}

/** Makes `latest` stand for `target` where it is, if nothing would be lost by that. */
function repoint(draft: SidecarTransaction, latest: Sidecar, target: Sidecar): boolean {
  const { entry, inherits } = draft.config(latest);
  if (entry) {
    const isCopy = draft.family(latest).some((other) => !isLatest(other.version) && isSame(other, latest));
    const text = flatText(target, latest.detail.label);
    if (isCopy) draft.editIn(latest.file, replaceEntry(entry.field, { [entry.field.name]: text }));
    return isCopy;
  }
  const path = inheritsPath(latest.file, target.file);
  const isParent = draft.analysis.report.sidecars.some(({ detail }) => detail.inherits?.parent === latest.detail.id);
  if (!latest.detail.link || !inherits || path === undefined || isParent) return false;
  draft.editIn(latest.file, setValue(inherits.field, path));
  return true;
}

function noteEffect(draft: SidecarTransaction, target: Sidecar): void {
  const latest = `${target.name?.toLowerCase()}:${LATEST}`;
  const { pods } = draft.analysis.report;
  const winner = draft.family(target).find(({ detail }) => detail.identity === latest && !detail.shadowedBy);
  if (winner?.entry && !isSame(winner, target)) {
    const note = `The entry ${code(winner.entry)} in ${code(winner.file)} is also ${code(latest)}, and wins over a file. Generate the ConfigMap again.`;
    draft.notes.push(note);
    return;
  }
  const names = pods.filter(({ sidecar }) => sidecar === latest).map(({ name }) => code(name));
  if (names.length === 0) return;
  const note = `New pods of ${listOf(names)} get ${code(target.detail.label)}. Running pods keep their sidecar until they restart.`;
  draft.notes.push(note);
}

/** Files and ConfigMap entries are kept apart: a file cannot beat an entry, and an entry may be generated from it. */
const rivalsOf = (draft: SidecarTransaction, sidecar: Sidecar, version: string | null): Sidecar[] =>
  draft
    .family(sidecar)
    .filter((other) => other.version?.toLowerCase() === version?.toLowerCase() && !other.entry === !sidecar.entry);

/** Of two configs with one name and version, pods get only one, and a rewrite of either could change which. */
function requireUnique(draft: SidecarTransaction, sidecar: Sidecar, version = sidecar.version): void {
  const twins = rivalsOf(draft, sidecar, version);
  if (twins.length < 2) return;
  const places = listOf(twins.map(({ file, entry }) => (entry ? `${code(entry)} in ${code(file)}` : code(file))));
  throw new Refused(
    `${places} share the name ${code(`${sidecar.name}:${version}`)}, so this could change which of them pods get. Give all but one another name or version first, or open only the folder that one injector reads.`,
  );
}

function moveLatest(draft: SidecarTransaction, target: Sidecar): void {
  const [present] = rivalsOf(draft, target, LATEST);
  const latest = present && draft.sidecar(present.detail.id);
  if (!latest || !repoint(draft, latest, target)) {
    const taken = versionsOf(draft, target);
    const kept = freeName('previous', (version) => taken.includes(version));
    if (latest) freeze(draft, latest, kept);
    derive(draft, draft.sidecar(target.detail.id), LATEST);
  }
  noteEffect(draft, target);
}

/** Points `latest` at a version: to release it, or to go back to it. */
export function pointLatestAt(analysis: Analysis, { item }: { item: ItemRef }): Rewrite | Refusal {
  return rewrite(analysis, (draft) => {
    const target = draft.find(item);
    if (isLatest(target.version)) throw new Refused('This config is `latest` itself. Choose one with a version.');
    requireUnique(draft, target);
    requireUnique(draft, target, LATEST);
    moveLatest(draft, target);
    return `Point ${code(`${target.name}:${LATEST}`)} at ${code(target.detail.label)}`;
  });
}

export interface NewVersionOptions {
  /** The present version. */
  readonly item: ItemRef;
  /** The default is the one after the highest. */
  readonly version?: string;
  /** The default is true. */
  readonly pointLatest?: boolean;
}

/** The numbered config that a new version builds on. `latest` moves, so it cannot be a parent. */
function baseFor(draft: SidecarTransaction, present: Sidecar, wanted: string | undefined): Sidecar {
  if (!isLatest(present.version)) return present;
  const numbered = draft.family(present).filter((other) => !isLatest(other.version) && isSame(other, present));
  const twin = present.entry
    ? numbered.findLast(({ entry }) => entry !== null)
    : numbered.find(({ detail }) => detail.id === present.detail.inherits?.parent);
  if (twin) return twin;
  const next = nextVersion(versionsOf(draft, present));
  return freeze(draft, present, next === wanted?.toLowerCase() ? `before-${next}` : next);
}

/** The rewrite, and where the new version will be. */
export type NewVersion = (Rewrite & { id: string; file: string; version: string }) | Refusal;

/** Starts a version that inherits the present one, and points `latest` at it. */
export function startSidecarVersion(analysis: Analysis, options: NewVersionOptions): NewVersion {
  const made = { id: '', file: '', version: '' };
  const result = rewrite(analysis, (draft) => {
    const present = draft.find(options.item);
    const wanted = options.version?.trim() || undefined;
    if (wanted && !/^\w[\w.+-]{0,62}$/.test(wanted)) {
      throw new Refused(`${code(wanted)} is no good as a version. Use letters, digits, dots and dashes, as in \`v2\`.`);
    }
    if (wanted && (isLatest(wanted) || versionsOf(draft, present).includes(wanted.toLowerCase()))) {
      throw new Refused(`${code(`${present.name}:${wanted}`)} is taken. Choose another version.`);
    }
    const pointLatest = options.pointLatest ?? true;
    if (pointLatest || isLatest(present.version)) {
      requireUnique(draft, present);
      requireUnique(draft, present, LATEST);
    }
    const base = baseFor(draft, present, wanted);
    const version = wanted ?? nextVersion(versionsOf(draft, base));
    const created = derive(draft, base, version);
    if (pointLatest) moveLatest(draft, created);
    else if (base.detail.id === present.detail.id && isLatest(present.version)) derive(draft, base, LATEST);
    Object.assign(made, { id: created.detail.id, file: created.file, version });
    return `Start ${code(created.detail.label)}`;
  });
  return result.ok ? { ...result, ...made, notes: [...new Set(result.notes)] } : result;
}
