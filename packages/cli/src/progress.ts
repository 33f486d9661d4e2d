/** One line on a terminal that says how far long work is. It is rewritten in place, and leaves nothing behind. */

const QUIET_MS = 500;
const EVERY_MS = 100;
const CLEAR = '\r\x1b[K';

export interface Screen {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

export class Progress {
  private readonly screen: Screen;
  private readonly now: () => number;
  private next: number;
  private isShown = false;

  constructor(screen: Screen, now: () => number) {
    this.screen = screen;
    this.now = now;
    this.next = now() + QUIET_MS;
  }

  /** `isLong`: a step follows that cannot report, so this is shown even if all has been quick so far. */
  show(line: string, isLong = false): void {
    if (!this.screen.isTTY || (!isLong && this.now() < this.next)) return;
    this.screen.write(CLEAR + line.slice(0, (this.screen.columns || 80) - 1));
    this.next = this.now() + EVERY_MS;
    this.isShown = true;
  }

  clear(): void {
    if (this.isShown) this.screen.write(CLEAR);
    this.isShown = false;
  }
}

const NO_SCREEN: Screen = { write: () => undefined };

export const progress = new Progress(process.env.TERM === 'dumb' ? NO_SCREEN : process.stderr, Date.now);
