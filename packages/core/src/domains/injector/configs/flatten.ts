/** `inherits` does nothing in a ConfigMap. The way out is to write the parent's items into the entry. */
import { memoize } from '../../../base/memo.ts';
import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { combine, type Edits, remove, replaceEntry, setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import type { Json } from '../../../source/tree.ts';
import type { Config } from './config.ts';
import { memberOf } from './decode.ts';
import { flatFields, type Merged, merge } from './merge.ts';
import { inheritsInConfigMap } from './rules.ts';

const holdsComment = ({ doc, fullSpan }: Field): boolean => /\s#/.test(doc.text.slice(fullSpan.start, fullSpan.end));

function flatten(config: Config, inherits: Field, parent: Merged): Edits {
  const own = merge(config, null).resolved;
  const changed = Object.entries(flatFields(merge(config, parent).resolved)).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(own, key)),
  );
  const added = changed.filter(([key]) => !memberOf(config.root, key).node);
  const rewritten = changed.flatMap(([key, value]) => {
    const field = memberOf(config.root, key);
    return field.node ? [holdsComment(field) ? undefined : setValue(field, value as Json)] : [];
  });
  return combine(added.length > 0 ? replaceEntry(inherits, Object.fromEntries(added)) : remove(inherits), ...rewritten);
}

/** `parent` is the config that the path was meant to name, if the workspace has it. */
export const ignoredInherits = memoize((config: Config, field: Field, parent: Merged | undefined): Finding => {
  const message = `\`inherits\` does nothing in a ConfigMap, so this config gets nothing from ${code(field.text ?? '')}. Paste the resolved config in its place.`;
  const fixes = [
    parent && suggestion('Paste the resolved config', flatten(config, field, parent)),
    suggestion('Remove `inherits`', remove(field)),
  ];
  return inheritsInConfigMap.at(field, message, { fixes });
});
