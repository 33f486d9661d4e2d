/** The values that an environment gives: its files, then its inline values, then `set`. */

import { joinPath } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { readEmbedded } from '../../source/embedded.ts';
import { Field } from '../../source/field.ts';
import type { Span } from '../../source/span.ts';
import type { FileTree } from '../file-tree.ts';
import { renderDeclined, renderFailed } from '../rules.ts';
import type { ChartRequest } from '../types.ts';
import { isOutside } from './chart/load.ts';
import { withSet } from './chart/set.ts';
import { faultIn, layered, valueFrom, valuesIn } from './chart/values-file.ts';
import { yamlFault } from './functions/documents.ts';
import { Failure } from './template/failure.ts';
import { type Dict, dict } from './template/value.ts';

function fileLayer(tree: FileTree, written: string, chart: Span): Dict | Finding {
  const path = joinPath('', written);
  const about = written;
  if (isOutside(written) || isOutside(path) || written.includes('://')) {
    return renderDeclined.at(
      chart,
      `The values file ${code(written)} lies outside the files that are open, so the chart is not rendered.`,
      { about },
    );
  }
  const source = tree.file(path);
  if (!source)
    return renderFailed.at(chart, `The values file ${code(written)} does not exist, so Helm renders nothing.`, {
      about,
    });
  return faultIn({ source }) ?? valuesIn({ source });
}

/** A map, or a string that holds one, as Argo CD has it. */
function inlineLayer(field: Field): Dict | Finding {
  const embedded = field.string === undefined ? undefined : readEmbedded(field);
  const value = valueFrom(embedded ? Field.rootOf(embedded) : field);
  const isValid = !(embedded && yamlFault(embedded));
  if (isValid && value.kind === 'map') return value;
  if (isValid && (value.kind === 'nil' || field.string?.trim() === '')) return dict();
  return renderFailed.at(field, 'These values are not a YAML map, so Helm renders nothing.');
}

/** Undefined where some of them cannot be read: a preview from the rest would be of another release. */
export function givenValues(tree: FileTree, request: ChartRequest, chart: Span, findings: Finding[]): Dict | undefined {
  const layers = [
    ...(request.values ?? []).map((path) => fileLayer(tree, path, chart)),
    ...(request.inlineValues ?? []).map(inlineLayer),
  ];
  const faults = layers.filter((layer) => 'code' in layer);
  let values = layers.filter((layer) => 'entries' in layer).reduce(layered, dict());
  for (const [key, value] of Object.entries(request.set ?? {})) {
    try {
      values = withSet(values, `${key}=${value}`);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      faults.push(
        renderFailed.at(chart, `Helm refuses the \`set\` of ${code(key)}: ${error.message}.`, { about: key }),
      );
    }
  }
  findings.push(...faults);
  return faults.length > 0 ? undefined : values;
}
