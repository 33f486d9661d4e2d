import { createContext, useContext } from 'react';

export const StaleContext = createContext(false);

/** Whether this is inside an out-of-date result, whose text must not be copied and whose spans are void. */
export function useStale(): boolean {
  return useContext(StaleContext);
}
