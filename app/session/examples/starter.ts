/** Apart from the gallery, so that a first visit loads no other example. */
import type { Example } from './index.ts';

const TEXTS = import.meta.glob<string>('./starter/**/*.yaml', { query: '?raw', import: 'default', eager: true });

/** What a first visit shows. It fills every preview. */
export const STARTER: Example = {
  id: 'starter',
  title: 'A whole design',
  summary: 'A cluster behind a Gateway, a user, and a versioned sidecar.',
  preview: 'listeners',
  kind: 'feature',
  files: Object.fromEntries(Object.entries(TEXTS).map(([path, text]) => [path.slice('./starter/'.length), text])),
};
