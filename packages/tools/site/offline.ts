import { createHash } from 'node:crypto';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Plugin, transformWithOxc } from 'vite';

const SOURCE = fileURLToPath(new URL('../../../app/shell/offline/service-worker.ts', import.meta.url));
const OUTPUT = 'service-worker.js';

/** Writes the service worker with the list of all that was built, and a version that changes when any of it does. */
export const serviceWorker = (): Plugin => ({
  name: 'slipway:offline',
  apply: 'build',
  async writeBundle({ dir = '.' }) {
    const entries = await readdir(dir, { recursive: true, withFileTypes: true });
    const files = entries
      .filter((entry) => entry.isFile() && entry.name !== OUTPUT)
      .map((entry) => relative(dir, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
      .sort();
    const hash = createHash('sha256');
    for (const file of files) hash.update(file).update(await readFile(join(dir, file)));
    const site = { version: hash.digest('hex').slice(0, 16), files };
    const { code } = await transformWithOxc(await readFile(SOURCE, 'utf8'), SOURCE);
    // It is a classic script, which every browser can register.
    const script = code.replace(/^export \{\};?$/m, '');
    await writeFile(join(dir, OUTPUT), `const SITE = ${JSON.stringify(site)};\n${script}`);
  },
});
