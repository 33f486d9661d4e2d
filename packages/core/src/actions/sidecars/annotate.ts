import { code } from '../../base/words.ts';
import { baseNameOf, LIST_KEYS, NOUNS, SETTING_KEYS } from '../../domains/injector/configs/identity.ts';
import type { ListKey, Origin, Sidecar } from '../../domains/injector/configs/types.ts';
import { type Provenance, provenanceOf } from '../../domains/injector/outline.ts';
import type { Analysis } from '../../report/analysis.ts';
import { renderYaml } from '../../source/render.ts';
import type { Why } from '../../source/span.ts';
import { flatText } from './generate.ts';

/** Where one item or setting of a resolved config comes from. */
export interface ItemMark {
  readonly provenance: Provenance;
  /** Such as "container `logs`". */
  readonly subject: string;
  /** The name of the file or entry that writes it. */
  readonly source: string;
  readonly why: Why;
  /** Set for an inherited item that the config could replace. */
  readonly override: { readonly list: ListKey; readonly name: string } | null;
}

export interface AnnotatedLine {
  readonly text: string;
  /** The item that the line belongs to. All of an item's lines share one. */
  readonly mark: ItemMark | null;
}

export interface AnnotatedConfig {
  /** The config, flattened. */
  readonly text: string;
  readonly lines: readonly AnnotatedLine[];
}

function markOf(sidecar: Sidecar, origin: Origin, list: ListKey | null): ItemMark {
  const { file, entry } = sidecar;
  const { name, span, replaces } = origin;
  const provenance = provenanceOf(sidecar, origin);
  const subject = list ? `${NOUNS[list]} ${code(name)}` : code(name);
  const over = replaces && `replaces the one in ${code(replaces.file)}`;
  const reason = {
    inherited: `is inherited from ${code(span.file)}${over ? `, where it ${over}` : ''}`,
    replaced: `${over}${list ? ', whole and in place' : ''}`,
    added: `is added by ${code(entry ?? file)}`,
  }[provenance];
  return {
    provenance,
    subject,
    source: entry ?? baseNameOf(span.file),
    why: { reason: `The ${list ? subject : `setting ${subject}`} ${reason}.`, span },
    override: provenance === 'inherited' && list && list !== 'hostAliases' ? { list, name } : null,
  };
}

const linesOf = (value: unknown): string[] => renderYaml(value).slice(0, -1).split('\n');

/** A resolved config as YAML, with each item's origin. It takes the sidecar itself, so that a stale one can be shown. */
export function annotateSidecar(_: Analysis, { sidecar }: { sidecar: Sidecar }): AnnotatedConfig | null {
  const { resolved, detail } = sidecar;
  const { origins } = detail;
  if (!resolved || !origins) return null;
  const marked = (texts: string[], mark: ItemMark | null): AnnotatedLine[] => texts.map((text) => ({ text, mark }));
  const lists = LIST_KEYS.filter((key) => resolved[key].length > 0).flatMap((key) => [
    { text: `${key}:`, mark: null },
    ...origins[key].flatMap((origin, at) =>
      marked(linesOf({ [key]: [resolved[key][at]] }).slice(1), markOf(sidecar, origin, key)),
    ),
  ]);
  const settings = SETTING_KEYS.flatMap((key) => {
    const origin = origins[key];
    return origin ? marked(linesOf({ [key]: resolved[key] }), markOf(sidecar, origin, null)) : [];
  });
  return {
    text: flatText(sidecar, detail.label),
    lines: [...marked(linesOf({ name: detail.label }), null), ...lists, ...settings],
  };
}
