/** Blanking must leave what real files mean as it is. They live outside the project, in `SLIPWAY_SHARED`. */
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { groupBy } from '../../base/collections.ts';
import { study } from '../../testing/index.ts';
import { redactSecrets } from './index.ts';

const SHARED = process.env.SLIPWAY_SHARED ?? '../shared';

const pathsIn = (folder) =>
  readdirSync(join(SHARED, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

const folders = [...groupBy(pathsIn('upstream'), dirname)].map(([folder, paths]) => ({
  id: relative(SHARED, folder),
  files: Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')])),
}));

const cases = pathsIn('conformance')
  .filter((path) => path.endsWith('.jsonl'))
  .flatMap((path) =>
    readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  )
  .filter(({ files }) => files);

/** kustomize makes it from a generator's content, so it would give away a blanked value. */
const HASH = /-[24-9b-dfghkmt]{10}(?=")/g;

/** The public report, less the columns that a shorter line moves. */
const shown = ({ report }) =>
  JSON.parse(
    JSON.stringify(report, (key, value) =>
      /^(?:detail|fixes|(?:end)?column)$/i.test(key) ? undefined : value,
    ).replace(HASH, ''),
  );

test.each([
  ['upstream folders', folders],
  ['recorded cases', cases],
])('the previews and problems of %s are the same without credentials', { timeout: 600_000 }, (_, workspaces) => {
  const nothing = study('');
  let blanked = 0;
  for (const { id, files, settings = {} } of workspaces) {
    const { workspace, leftOut, variables } = redactSecrets(nothing, { workspace: { files, settings } });
    if (leftOut.length + variables.length === 0) continue;
    blanked++;
    expect.soft(shown(study(workspace.files, workspace.settings)), id).toEqual(shown(study(files, settings)));
    expect.soft(redactSecrets(nothing, { workspace }).workspace, id).toEqual(workspace);
  }
  expect(blanked).toBeGreaterThan(0);
});
