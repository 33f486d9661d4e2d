/** `npm test`. Every step runs even if an earlier one fails, so that one run shows all that is wrong. */
import { requireChromium } from './chromium.js';
import { installWhatIsMissing, npm } from './project.js';

installWhatIsMissing();

/** @type {Map<string, boolean>} */
const results = new Map();

/** @param {string} script */
function step(script) {
  results.set(script, npm(['run', script]));
}

process.on('exit', () => {
  console.log();
  for (const [script, passed] of results) console.log(`${passed ? 'passed' : 'FAILED'}  npm run ${script}`);
});

for (const script of ['lint', 'typecheck', 'build']) step(script);
// Alone, each kind of test builds what it needs.
if (results.get('build')) process.env.SLIPWAY_BUILT = '1';
step('test:unit');
results.set('test:e2e', false);
process.env.CHROMIUM_PATH = await requireChromium();
if (results.get('build')) results.set('test:e2e', npm(['exec', '--', 'playwright', 'test', '-c', 'e2e']));

if ([...results.values()].includes(false)) process.exitCode = 1;
