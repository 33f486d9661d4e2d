import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { launchOptions } from './chromium.ts';

const port = Number(process.env.SLIPWAY_E2E_PORT ?? 4173);
// Every test runs under a sub-path, so that an absolute address in the site fails them all.
const baseURL = `http://127.0.0.1:${port}/tools/slipway/`;

export default defineConfig({
  testMatch: '*.spec.ts',
  outputDir: '../test-results',
  globalSetup: './serve.ts',
  // These only end a test that is stuck, so they allow for a busy machine.
  timeout: 300_000,
  expect: { timeout: 45_000 },
  fullyParallel: true,
  workers: Math.min(availableParallelism(), 8),
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL,
    launchOptions,
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    reducedMotion: 'reduce',
    // A test of offline use turns this on with `test.use`.
    serviceWorkers: 'block',
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
  },
});
