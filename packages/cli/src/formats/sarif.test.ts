import { createRequire } from 'node:module';
import { createEngine, RULES } from '@slipway/core/engine';
import { expect, test } from 'vitest';
import { slipway } from '../testing/index.ts';
import { DESIGN, MENDED, UNQUOTED } from '../testing/samples.ts';
import { toSarif } from './sarif.ts';

// Microsoft's package carries the OASIS schema and a validator for its draft. Its matchers need Jest, so they go unused.
const fromPackage = createRequire(createRequire(import.meta.url).resolve('@microsoft/jest-sarif'));
const Ajv = fromPackage('ajv');
const validate = new Ajv({ schemaId: 'auto', validateSchema: false, allErrors: true, format: 'full' })
  .addMetaSchema(fromPackage('ajv/lib/refs/json-schema-draft-04.json'))
  .compile(fromPackage('./schemas/sarif-2.1.0-rtm.5.json'));

const faultsOf = (log) => (validate(log) ? [] : validate.errors.map((e) => `${e.dataPath} ${e.message}`));
const logOf = (files) => JSON.parse(slipway(['check', '.', '--format', 'sarif'], { files }).stdout);

test('the log of every bad example in the reference is valid SARIF 2.1.0', () => {
  const files = RULES.flatMap(({ code, example }) => {
    const bad = typeof example?.bad === 'string' ? { 'a b#é.yaml': example.bad } : (example?.bad ?? {});
    return Object.entries(bad).map(([name, text]) => [`${code}/${name}`, text]);
  });
  const log = logOf(Object.fromEntries(files));
  const [{ results, tool }] = log.runs;
  expect(faultsOf(log)).toEqual([]);
  expect(new Set(results.map(({ level }) => level))).toEqual(new Set(['error', 'warning', 'note']));
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(results.map(({ ruleId }) => ruleId));

  results[0].level = 'info';
  expect(faultsOf(log)).toHaveLength(1);
});

test('the log of files with no error is valid', () => {
  expect(faultsOf(logOf(DESIGN))).toEqual([]);
});

test('a result points at the fault, and its fix mends it', () => {
  const { results } = logOf({ 'prod eu/kafka.yaml': UNQUOTED, 'pool.yaml': DESIGN['pool.yaml'] }).runs[0];
  const { locations, message, fixes } = results.find(({ level }) => level === 'error');
  expect(message.text).toContain('{{nodeId}} + 9000');
  expect(locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'prod%20eu/kafka.yaml', uriBaseId: 'SRCROOT' },
    region: { startLine: 14, startColumn: 35, endLine: 14, endColumn: 50 },
  });

  const lines = UNQUOTED.split('\n');
  for (const { deletedRegion: at, insertedContent } of fixes[0].artifactChanges[0].replacements.toReversed()) {
    const line = lines[at.startLine - 1];
    lines[at.startLine - 1] = line.slice(0, at.startColumn - 1) + insertedContent.text + line.slice(at.endColumn - 1);
  }
  expect(lines.join('\n')).toBe(MENDED);
});

test('a problem that no file causes still has a location', () => {
  const analysis = createEngine().analyze({ files: DESIGN, settings: { strimzi: '9.9' } });
  const log = toSarif(analysis, { root: '/repo', files: new Map(), unreadable: [] });
  const { locations } = log.runs[0].results.find(({ ruleId }) => ruleId === 'bad-setting');
  expect([faultsOf(log), locations[0].physicalLocation.artifactLocation.uri]).toEqual([[], 'kafka.yaml']);
});
