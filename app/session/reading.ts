import { create } from 'zustand';
import { HINT_MS } from './analysis.ts';

/** How many batches of files are being read, and whether that has taken long enough to deserve a hint. */
export const useIntake = create<{ reading: number; slow: boolean }>(() => ({ reading: 0, slow: false }));

const count = (change: number): void =>
  useIntake.setState(({ reading }) => ({ reading: reading + change, slow: false }));

/** Shows that something is being taken in for as long as `work` runs. */
export async function whileReading(work: () => Promise<void>): Promise<void> {
  count(1);
  const hint = setTimeout(() => useIntake.setState({ slow: true }), HINT_MS);
  try {
    await work();
  } finally {
    clearTimeout(hint);
    count(-1);
  }
}
