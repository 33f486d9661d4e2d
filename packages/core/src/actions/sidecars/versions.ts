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

const versionsOf = (transaction: SidecarTransaction, sidecar: Sidecar): string[] =>
  transaction.family(sidecar).map(({ version }) => version?.toLowerCase() ?? '');

const isSame = (a: Sidecar, b: Sidecar): boolean => JSON.stringify(a.resolved) === JSON.stringify(b.resolved);

/** Gives a config that is named `latest` a version of its own, so that the name is free. */
function freeze(transaction: SidecarTransaction, sidecar: Sidecar, version: string): Sidecar {
  const label = `${sidecar.name}:${version}`;
  transaction.editIn(sidecar.file, setValue(memberOf(transaction.config(sidecar).root, 'name'), label));
  transaction.notes.push(`What is ${code(sidecar.detail.label)} today stays available as ${code(label)}.`);
  return transaction.sidecar(sidecar.detail.id);
}

/** Adds a config beside `base` that resolves as it does: a file that inherits it, or an entry that copies it. */
function derive(transaction: SidecarTransaction, base: Sidecar, version: string): Sidecar {
  const name = `${base.name}:${version}`;
  const { entry } = transaction.config(base);
  if (!entry?.field.parent) {
    const text = renderYaml({ name, inherits: baseNameOf(base.file) });
    return transaction.sidecar(transaction.create(base.file, fileNameFor(name), text));
  }
  const data = entry.field.parent;
  const key = freeFileName(fileNameFor(name), (candidate) => data.get(candidate).node !== undefined);
  transaction.editIn(base.file, setValue(data.get(key), flatText(base, name)));
  transaction.notes.push('`inherits` does not work in a ConfigMap, so each new entry is a full copy.');
  return transaction.sidecar(base.detail.id.slice(0, -entry.field.name.length) + key);
}

/** Makes `latest` stand for `target` where it is, if nothing would be lost by that. */
function repoint(transaction: SidecarTransaction, latest: Sidecar, target: Sidecar): boolean {
  const { entry, inherits } = transaction.config(latest);
  if (entry) {
    const isCopy = transaction.family(latest).some((other) => !isLatest(other.version) && isSame(other, latest));
    const text = flatText(target, latest.detail.label);
    if (isCopy) transaction.editIn(latest.file, replaceEntry(entry.field, { [entry.field.name]: text }));
    return isCopy;
  }
  const path = inheritsPath(latest.file, target.file);
  const isParent = transaction.analysis.report.sidecars.some(
    ({ detail }) => detail.inherits?.parent === latest.detail.id,
  );
  if (!latest.detail.link || !inherits || path === undefined || isParent) return false;
  transaction.editIn(latest.file, setValue(inherits.field, path));
  return true;
}

function noteEffect(transaction: SidecarTransaction, target: Sidecar): void {
  const latest = `${target.name?.toLowerCase()}:${LATEST}`;
  const { pods } = transaction.analysis.report;
  const winner = transaction.family(target).find(({ detail }) => detail.identity === latest && !detail.shadowedBy);
  if (winner?.entry && !isSame(winner, target)) {
    const note = `The entry ${code(winner.entry)} in ${code(winner.file)} is also ${code(latest)}, and wins over a file. Generate the ConfigMap again.`;
    transaction.notes.push(note);
    return;
  }
  const names = pods.filter(({ sidecar }) => sidecar === latest).map(({ name }) => code(name));
  if (names.length === 0) return;
  const note = `New pods of ${listOf(names)} get ${code(target.detail.label)}. Running pods keep their sidecar until they restart.`;
  transaction.notes.push(note);
}

/** Files and ConfigMap entries are kept apart: a file cannot beat an entry, and an entry may be generated from it. */
const rivalsOf = (transaction: SidecarTransaction, sidecar: Sidecar, version: string | null): Sidecar[] =>
  transaction
    .family(sidecar)
    .filter((other) => other.version?.toLowerCase() === version?.toLowerCase() && !other.entry === !sidecar.entry);

/** Of two configs with one name and version, pods get only one, and a rewrite of either could change which. */
function requireUnique(transaction: SidecarTransaction, sidecar: Sidecar, version = sidecar.version): void {
  const twins = rivalsOf(transaction, sidecar, version);
  if (twins.length < 2) return;
  const places = listOf(twins.map(({ file, entry }) => (entry ? `${code(entry)} in ${code(file)}` : code(file))));
  throw new Refused(
    `${places} share the name ${code(`${sidecar.name}:${version}`)}, so this could change which of them pods get. Give all but one another name or version first, or open only the folder that one injector reads.`,
  );
}

function moveLatest(transaction: SidecarTransaction, target: Sidecar): void {
  const [present] = rivalsOf(transaction, target, LATEST);
  const latest = present && transaction.sidecar(present.detail.id);
  if (!latest || !repoint(transaction, latest, target)) {
    const taken = versionsOf(transaction, target);
    const kept = freeName('previous', (version) => taken.includes(version));
    if (latest) freeze(transaction, latest, kept);
    derive(transaction, transaction.sidecar(target.detail.id), LATEST);
  }
  noteEffect(transaction, target);
}

/** Points `latest` at a version: to release it, or to go back to it. */
export function pointLatestAt(analysis: Analysis, { item }: { item: ItemRef }): Rewrite | Refusal {
  return rewrite(analysis, (transaction) => {
    const target = transaction.find(item);
    if (isLatest(target.version)) throw new Refused('This config is `latest` itself. Choose one with a version.');
    requireUnique(transaction, target);
    requireUnique(transaction, target, LATEST);
    moveLatest(transaction, target);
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
function baseFor(transaction: SidecarTransaction, present: Sidecar, wanted: string | undefined): Sidecar {
  if (!isLatest(present.version)) return present;
  const numbered = transaction.family(present).filter((other) => !isLatest(other.version) && isSame(other, present));
  const twin = present.entry
    ? numbered.findLast(({ entry }) => entry !== null)
    : numbered.find(({ detail }) => detail.id === present.detail.inherits?.parent);
  if (twin) return twin;
  const next = nextVersion(versionsOf(transaction, present));
  return freeze(transaction, present, next === wanted?.toLowerCase() ? `before-${next}` : next);
}

/** The rewrite, and where the new version will be. */
export type NewVersion = (Rewrite & { id: string; file: string; version: string }) | Refusal;

/** Starts a version that inherits the present one, and points `latest` at it. */
export function startSidecarVersion(analysis: Analysis, options: NewVersionOptions): NewVersion {
  const made = { id: '', file: '', version: '' };
  const result = rewrite(analysis, (transaction) => {
    const present = transaction.find(options.item);
    const wanted = options.version?.trim() || undefined;
    if (wanted && !/^\w[\w.+-]{0,62}$/.test(wanted)) {
      throw new Refused(`${code(wanted)} is no good as a version. Use letters, digits, dots and dashes, as in \`v2\`.`);
    }
    if (wanted && (isLatest(wanted) || versionsOf(transaction, present).includes(wanted.toLowerCase()))) {
      throw new Refused(`${code(`${present.name}:${wanted}`)} is taken. Choose another version.`);
    }
    const pointLatest = options.pointLatest ?? true;
    if (pointLatest || isLatest(present.version)) {
      requireUnique(transaction, present);
      requireUnique(transaction, present, LATEST);
    }
    const base = baseFor(transaction, present, wanted);
    const version = wanted ?? nextVersion(versionsOf(transaction, base));
    const created = derive(transaction, base, version);
    if (pointLatest) moveLatest(transaction, created);
    else if (base.detail.id === present.detail.id && isLatest(present.version)) derive(transaction, base, LATEST);
    Object.assign(made, { id: created.detail.id, file: created.file, version });
    return `Start ${code(created.detail.label)}`;
  });
  return result.ok ? { ...result, ...made, notes: [...new Set(result.notes)] } : result;
}
