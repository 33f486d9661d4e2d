import type { Studio, TabName } from '../../../../e2e/studio.ts';
import { figure, median, percentile, type Result } from '../measure.ts';
import { HOST, readPhalanx, SITE } from '../phalanx.ts';
import type { Files } from '../workloads.ts';

const KEYSTROKES = 100;
const PAUSE_MS = 100;

export async function openWorkload(studio: Studio, files: Files, tab: TabName): Promise<void> {
  await studio.open();
  await studio.openFiles(files);
  await studio.tab(tab);
}

/** Puts the cursor in the first cluster's host template, after `edge`, with that listener's table in view. */
export async function prepareToType(studio: Studio, files: Files): Promise<void> {
  await openWorkload(studio, files, 'Listeners');
  await studio.chooseFile(Object.keys(files)[0] ?? '');
  await studio.select('edge');
  await studio.page.keyboard.press('ArrowRight');
  await studio.preview.getByText('edge-1').first().scrollIntoViewIfNeeded();
}

/** In the page: milliseconds from the next key event to the end of the frame that first shows `text`. */
function watch(preview: Element, text: string): { latency: Promise<number> } {
  const latency = new Promise<number>((resolve, reject) => {
    let pressed = Number.NaN;
    addEventListener('keydown', ({ timeStamp }) => (pressed = timeStamp), { capture: true, once: true });
    const timer = setTimeout(() => reject(new Error(`The preview never showed ${text}.`)), 30_000);
    const observer = new MutationObserver(() => {
      if (!preview.textContent.includes(text)) return;
      observer.disconnect();
      clearTimeout(timer);
      // A message posted from an animation frame is handled once that frame has been painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        resolve(performance.now() - pressed);
      };
      requestAnimationFrame(() => port2.postMessage(null));
    });
    observer.observe(preview, { subtree: true, childList: true, characterData: true });
  });
  return { latency };
}

/** Even turns type a letter between `before` and `after`, and odd turns delete it. */
export const keyOf = (turn: number, before = 'edge', after = '-1.team-0'): { key: string; host: string } => {
  const letter = turn % 2 === 0 ? 'abcdefghijklmnopqrstuvwxyz'.charAt((turn >> 1) % 26) : '';
  return { key: letter || 'Backspace', host: before + letter + after };
};

async function typeKeys(studio: Studio, most: number, keys: typeof keyOf): Promise<Pick<Result, 'measured' | 'met'>> {
  const latencies: number[] = [];
  for (let turn = 0; turn < KEYSTROKES; turn++) {
    await studio.page.waitForTimeout(PAUSE_MS);
    const { key, host } = keys(turn);
    const watcher = await studio.preview.evaluateHandle(watch, host);
    await studio.page.keyboard.press(key);
    latencies.push(await watcher.evaluate(({ latency }) => latency));
    await watcher.dispose();
  }
  const p95 = percentile(latencies, 95);
  return { measured: `${figure(p95)} ms (median ${figure(median(latencies))})`, met: p95 <= most };
}

export const keystrokeToPaint =
  (name: string, files: Files, most: number) =>
  async (studio: Studio): Promise<Result> => {
    await prepareToType(studio, files);
    const measure = `Keystroke to painted preview, 95th percentile: ${name}`;
    return { measure, target: `${most} ms`, ...(await typeKeys(studio, most, keyOf)) };
  };

export const IN_PHALANX = {
  measure: 'Keystroke in a values file to painted table, 95th percentile: all of phalanx open',
  target: '100 ms',
};

export const keystrokeInPhalanx =
  (folder: string) =>
  async (studio: Studio): Promise<Result> => {
    await openWorkload(studio, readPhalanx(folder), 'Listeners');
    await studio.pickEnvironment(SITE);
    // A derived value leads to the file that decided it.
    const host = studio.preview.getByRole('button', { name: HOST }).first();
    await host.click();
    await studio.select(HOST);
    await studio.page.keyboard.press('ArrowRight');
    await host.scrollIntoViewIfNeeded();
    return { ...IN_PHALANX, ...(await typeKeys(studio, 100, (turn) => keyOf(turn, HOST, '.'))) };
  };
