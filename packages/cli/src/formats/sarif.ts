import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Analysis, lineStarts, RULES } from '@slipway/core/engine';
import {
  code,
  environmentsOf,
  type Fix,
  groupBy,
  indexAt,
  listOf,
  type Problem,
  type RuleEntry,
} from '@slipway/core/view';
import { version } from '../../../../package.json';
import type { Input } from '../input/read.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;
const BASE = 'SRCROOT';

/** SARIF reads `{0}` as an argument and `[text](target)` as a link, so braces are doubled and such brackets escaped. */
const message = (text: string) => ({ text: text.replace(/[{}]/g, '$&$&').replace(/\[([^[\]]*)\](?=\()/g, '\\[$1\\]') });

const artifact = (file: string) => ({ uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: BASE });

const descriptor = ({ code, title, explanation, severity, area }: RuleEntry) => ({
  id: code,
  shortDescription: message(title),
  fullDescription: message(explanation),
  help: message(explanation),
  defaultConfiguration: { level: LEVELS[severity] },
  properties: { tags: [area] },
});

function withEnvironments(problem: Problem): string {
  const names = environmentsOf(problem).map(code);
  return names.length > 0 ? `${problem.message} In ${listOf(names)}.` : problem.message;
}

export function toSarif({ report, workspace }: Analysis, input: Input): object {
  const starts = new Map<string, readonly number[]>();
  const textOf = (file: string): string => workspace.files[file] ?? '';

  /** SARIF does not count a byte order mark as a character. */
  const columnIn = (file: string, line: number, column: number): number =>
    line === 1 && textOf(file).startsWith('\uFEFF') ? Math.max(1, column - 1) : column;

  const region = (file: string, [startLine, from]: [number, number], [endLine, to]: [number, number]) => ({
    startLine,
    startColumn: columnIn(file, startLine, from),
    endLine,
    endColumn: columnIn(file, endLine, to),
  });

  function positionOf(file: string, offset: number): [number, number] {
    const lines = starts.get(file) ?? lineStarts(textOf(file));
    starts.set(file, lines);
    const line = indexAt(lines, offset);
    return [line + 1, offset - (lines[line] ?? 0) + 1];
  }

  const fixOf = ({ title, safe, edits }: Fix) => ({
    description: message(title),
    artifactChanges: [...groupBy(edits, (edit) => edit.file)].map(([file, own]) => ({
      artifactLocation: artifact(file),
      replacements: own.map(({ start, end, text }) => ({
        deletedRegion: region(file, positionOf(file, start), positionOf(file, end)),
        insertedContent: { text },
      })),
    })),
    properties: { safe },
  });

  function locationsOf({ file, line, column, endLine, endColumn }: Problem): object[] {
    if (file === null || line === null || column === null) {
      // GitHub rejects a whole upload for one result with no location, so such a problem stands on the first file.
      const [first = '.'] = Object.keys(report.detail.layout);
      return [{ physicalLocation: { artifactLocation: artifact(first), region: { startLine: 1 } } }];
    }
    const place = region(file, [line, column], [endLine ?? line, endColumn ?? column]);
    return [{ physicalLocation: { artifactLocation: artifact(file), region: place } }];
  }

  const used = new Set(report.problems.map(({ code }) => code));
  const rules = RULES.filter(({ code }) => used.has(code));
  const results = report.problems.map((problem) => ({
    ruleId: problem.code,
    ruleIndex: rules.findIndex(({ code }) => code === problem.code),
    level: LEVELS[problem.severity],
    message: message(withEnvironments(problem)),
    locations: locationsOf(problem),
    partialFingerprints: { 'slipway/v1': [problem.environment ?? [], problem.detail.fingerprint].flat().join(':') },
    fixes: problem.fixes.map(fixOf),
  }));
  return {
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Slipway', semanticVersion: version, rules: rules.map(descriptor) } },
        invocations: [{ executionSuccessful: report.complete }],
        originalUriBaseIds: { [BASE]: { uri: pathToFileURL(join(input.root, '/')).href } },
        columnKind: 'utf16CodeUnits',
        results,
      },
    ],
  };
}
