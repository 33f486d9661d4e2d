import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { lazyFieldTexts } from './packages/tools/site/field-texts.ts';
import { licenceNotices } from './packages/tools/site/notices.ts';
import { serviceWorker } from './packages/tools/site/offline.ts';
import { contentSecurityPolicy } from './packages/tools/site/policy.ts';
import { lazyRuleTexts } from './packages/tools/site/rule-texts.ts';

const inProject = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** What every visit loads is one script, and Monaco another. Left alone, lazy panes would split them into dozens. */
const chunks = [
  { name: 'frame', tags: ['$initial' as const] },
  { name: 'monaco', test: /node_modules[\\/]monaco-editor/ },
];

const notices = licenceNotices();

const app: ViteUserConfig = {
  root: inProject('app'),
  base: './',
  publicDir: inProject('public'),
  plugins: [react(), contentSecurityPolicy(), notices.plugin, serviceWorker()],
  // Safari runs a worker's entry a second time if a later chunk imports from it, so the core has its own chunk.
  worker: {
    format: 'es',
    plugins: () => [...notices.inWorker(), lazyRuleTexts(), lazyFieldTexts()],
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: 'worker-core', test: /packages[\\/]core/, tags: ['$initial'] }] } },
    },
  },
  // The dev server would otherwise reload once, when it finds the worker's imports.
  optimizeDeps: { include: ['yaml', 'mathjs/number'] },
  build: {
    outDir: inProject('dist/app'),
    emptyOutDir: true,
    chunkSizeWarningLimit: 4000,
    rolldownOptions: { output: { codeSplitting: { groups: chunks } } },
  },
};

/** One file, dependencies included. Library mode picks the browser build of yaml, which never reads process.env. */
const bundle = (entry: string, outDir: string, external: RegExp[] = []): ViteUserConfig => ({
  publicDir: false,
  plugins: [licenceNotices().plugin],
  build: {
    outDir: inProject(outDir),
    target: 'es2023',
    minify: false,
    lib: { entry: inProject(entry), formats: ['es'], fileName: 'index' },
    rolldownOptions: { external },
  },
});

const core = bundle('packages/core/src/index.ts', 'dist/core');
const cli = bundle('packages/cli/src/index.ts', 'dist/cli', [/^node:/]);
const bench = bundle('packages/tools/bench/index.ts', 'packages/tools/dist', [
  /^node:/,
  /playwright/,
  /^(yaml-language-server|vscode-languageserver-textdocument)$/,
]);

const RUN_THE_BIN = 'packages/{cli,tools}/**/*.test.ts';

const test: ViteUserConfig = {
  test: {
    testTimeout: 60_000,
    // The default leaves one core idle, which is half of a small runner.
    maxWorkers: '100%',
    isolate: false,
    projects: [
      { extends: true, test: { name: 'unit', include: ['{app,packages}/**/*.test.{ts,tsx}'], exclude: [RUN_THE_BIN] } },
      {
        extends: true,
        test: { name: 'bin', include: [RUN_THE_BIN], globalSetup: 'packages/cli/src/testing/build.ts' },
      },
    ],
  },
};

/** Checks against recorded cases and upstream files, which live outside the project. */
const reference: ViteUserConfig = {
  test: { include: ['packages/**/*.check.ts'], testTimeout: 120_000, isolate: false },
};

/** Installs the last commit outside the checkout. */
const install: ViteUserConfig = {
  test: { include: ['packages/tools/install/*.smoke.ts'], testTimeout: 900_000, hookTimeout: 120_000 },
};

/** Has a real API server judge what Slipway writes. */
const apiserver: ViteUserConfig = {
  test: { include: ['packages/tools/apiserver/*.proof.ts'], testTimeout: 600_000, hookTimeout: 600_000 },
};

/** Has the real helm and kustomize judge Slipway's renderers. */
const renderers: ViteUserConfig = {
  test: { include: ['packages/tools/renderers/*.proof.ts'], testTimeout: 600_000, hookTimeout: 120_000 },
};

const byMode: Record<string, ViteUserConfig> = { core, cli, bench, test, reference, install, apiserver, renderers };

export default defineConfig(({ mode }) => byMode[mode] ?? app);
