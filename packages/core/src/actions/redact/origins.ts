import type { Workspace } from '../../model/workspace.ts';
import { renderersNeeded } from '../../render/needed.ts';
import type { Origin, RenderedFile } from '../../render/types.ts';
import type { Analysis } from '../../report/analysis.ts';
import type { EnvironmentSummary } from '../../report/types.ts';
import type { Field } from '../../source/field.ts';
import { isChartFile } from '../../source/file-types.ts';
import { NOTHING } from './by-name.ts';
import { applyCuts } from './cuts.ts';
import { findCuts } from './find.ts';

/** A value is known by its key and its text, which find it behind an alias and inside a string too. */
export interface TracedValue {
  /** Null for an environment's `set` in the settings. */
  readonly file: string | null;
  readonly key: string;
  readonly text: string;
}

export interface Traced {
  readonly values: readonly TracedValue[];
  /** Files that a chart copies into a Secret. */
  readonly files: readonly string[];
}

const IS_SECRET = /\bkind"?: *["']?Secret\b/;
const SET_LABEL = /^`--set (.*)`$/;

/** All that the credentials of one rendered file were made from, and all that those overrode. */
function secretOrigins({ text, segments }: RenderedFile): Set<Origin> {
  const cuts = IS_SECRET.test(text) ? findCuts(text, NOTHING) : [];
  const origins = new Set(
    segments.flatMap(({ start, end, origin }) =>
      cuts.some((cut) => cut.start < end && cut.end > start) ? origin : [],
    ),
  );
  for (const { inputs = [], overrode } of origins) for (const next of inputs.concat(overrode ?? [])) origins.add(next);
  return origins;
}

function scalarsOf(field: Field): TracedValue[] {
  const { text, doc, path } = field;
  const key = path.findLast((step) => typeof step === 'string');
  if (key === undefined || isChartFile(doc.file)) return [];
  return text === undefined ? [...field.fields, ...field.items].flatMap(scalarsOf) : [{ file: doc.file, key, text }];
}

/** `set` is written as a map in Slipway's own settings, and as `parameters` in an Application. */
function givenBySet({ environment, why }: EnvironmentSummary, { label = '' }: Origin): TracedValue[] {
  const key = SET_LABEL.exec(label)?.[1];
  const value = key !== undefined && 'set' in environment ? environment.set?.[key] : undefined;
  if (key === undefined || value === undefined) return [];
  return [key, 'value'].map((name) => ({ file: why.span?.file ?? null, key: name, text: String(value) }));
}

const isCopied = ({ how, span, label }: Origin): boolean =>
  how === 'literal' && label === undefined && span !== null && !/(?:^|\/)templates\//.test(span.file);

function holdsWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  }
  return false;
}

/** A value that an environment also prints in the open, such as a cluster's name, is no secret and stays. */
export function traceSecrets(analysis: Analysis, workspace: Workspace): Traced {
  if (!Object.values(renderersNeeded(workspace)).includes(true)) return { values: [], files: [] };
  const all = analysis.other({ files: workspace.files, settings: { ...workspace.settings, environment: undefined } });
  const rendered = all.report.detail.environments.map((summary) => {
    const parts = all.environment(summary.name).output?.parts ?? [];
    return { summary, parts, origins: parts.flatMap((part) => [...secretOrigins(part)]) };
  });
  const values = rendered.flatMap(({ summary, origins }) =>
    origins.flatMap((origin) => (origin.field ? scalarsOf(origin.field) : givenBySet(summary, origin))),
  );
  const blanked = new Map<string, string>();
  const prints = (text: string, word: string): boolean => {
    if (!holdsWord(text, word)) return false;
    if (!blanked.has(text)) blanked.set(text, applyCuts(text, findCuts(text, NOTHING)));
    return holdsWord(blanked.get(text) ?? '', word);
  };
  const isOpen = ({ file, text }: TracedValue): boolean =>
    rendered.some(
      ({ summary, parts }) =>
        (file === (summary.why.span?.file ?? null) || summary.files.includes(file ?? '')) &&
        parts.some((part) => prints(part.text, text)),
    );
  const distinct = new Map(values.map((value) => [JSON.stringify(value), value]));
  return {
    values: [...distinct.values()].filter((value) => value.text !== '' && !isOpen(value)),
    files: rendered.flatMap(({ summary, origins }) =>
      summary.tool === 'helm'
        ? origins.flatMap((origin) => (!origin.field && isCopied(origin) && origin.span?.file) || [])
        : [],
    ),
  };
}
