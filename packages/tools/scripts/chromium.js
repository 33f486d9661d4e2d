import { isProgram, onPath } from './path.js';
import { fail, npm, run } from './project.js';

/** The headless shell opens a page in half the time, since it draws no window around it. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

export const chromiumOnPath = () => onPath(NAMES);

function fromDebian() {
  if (process.getuid?.() !== 0 || !onPath(['apt-get'])) return undefined;
  console.error('No Chromium was found. Installing it with apt-get…');
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  // One unreachable source fails the update, though the others may be enough.
  run('apt-get', ['update', '-qq'], options);
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium-headless-shell'], options);
  return chromiumOnPath();
}

async function fromPlaywright() {
  const path = (await import('@playwright/test')).chromium.executablePath();
  if (isProgram(path)) return path;
  console.error("No Chromium was found. Downloading Playwright's…");
  npm(['exec', '--', 'playwright', 'install', '--no-shell', 'chromium']);
  return isProgram(path) ? path : undefined;
}

/** The browser for tests and benchmarks. It installs one if there is none, and ends the process if it cannot. */
export async function requireChromium() {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen) return isProgram(chosen) ? chosen : fail(`CHROMIUM_PATH is ${chosen}, which is not a program.`);
  return (
    chromiumOnPath() ??
    fromDebian() ??
    (await fromPlaywright()) ??
    fail('Chromium could not be installed, so the browser cannot run. Install it, or set CHROMIUM_PATH.')
  );
}
