import { build } from 'vite';

/** Tests that run the bin or import the package must not meet an old build. `npm test` has just made one. */
export async function setup() {
  if (process.env.SLIPWAY_BUILT) return;
  for (const mode of ['core', 'cli']) await build({ mode, logLevel: 'warn', build: { emptyOutDir: false } });
}
