import { useAnalysis } from '../../session/analysis.ts';

async function register(): Promise<void> {
  await navigator.serviceWorker.register('./service-worker.js');
  (await navigator.serviceWorker.ready).active?.postMessage(import.meta.url);
}

/** Stores the site for offline use, once the first preview no longer needs the network. */
export function startOffline(): void {
  if (!import.meta.env.PROD) return;
  const stop = useAnalysis.subscribe(({ revision }) => {
    if (revision < 1) return;
    stop();
    // Plain HTTP hosts and some private windows have no service workers. All else works there.
    register().catch(() => {});
  });
}
