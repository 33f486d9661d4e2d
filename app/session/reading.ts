import { create } from 'zustand';
import { HINT_MS } from './analysis.ts';

interface Intake {
  /** How many batches of files are being read. */
  reading: number;
  /** That has taken long enough to deserve a hint. */
  slow: boolean;
  /** How far it is through the files of a folder. */
  done: number;
  total: number;
}

export const useIntake = create<Intake>(() => ({ reading: 0, slow: false, done: 0, total: 0 }));

const count = (change: number): void =>
  useIntake.setState(({ reading }) => ({ reading: reading + change, slow: false, done: 0, total: 0 }));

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
