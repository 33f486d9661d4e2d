/** Which listeners let a user in. */
import { code } from '../../base/words.ts';
import type { Why } from '../../source/span.ts';
import type { Cluster } from '../kafka/cluster/types.ts';
import type { Listener } from '../kafka/listeners/types.ts';

export interface Entrance extends Why {
  readonly listener: string;
  /** False where the listener has rules of its own, which may or may not take the user. */
  readonly certain: boolean;
}

/** The listeners' authentication that gives a client the principal of each type of user. */
const FITS = new Map([
  ['tls', 'tls'],
  ['tls-external', 'tls'],
  ['scram-sha-512', 'scram-sha-512'],
  [null, 'oauth'],
]);

const TAKES = new Map([
  ['tls', 'client certificates'],
  ['scram-sha-512', 'SCRAM passwords'],
  ['oauth', 'OAuth tokens, which must name the user'],
]);

const entrance = ({ name, detail }: Listener, certain: boolean, says: string): Entrance => ({
  listener: name,
  certain,
  reason: `The listener ${code(name)} ${says}.`,
  span: detail.span,
});

/** For a user with this type of authentication. Null where the files do not tell. */
export function entrancesFor(cluster: Cluster | null, authentication: string | null): Entrance[] | null {
  const wanted = FITS.get(authentication);
  if (!cluster || cluster.detail.fragment || cluster.listeners.length === 0 || !wanted) return null;
  return cluster.listeners.flatMap((listener) => {
    const offered = listener.detail.authentication;
    if (offered === null) return [];
    if (!TAKES.has(offered))
      return entrance(listener, false, 'has authentication of its own, which may take this user');
    if (cluster.detail.authorization.principalBuilder && (offered === wanted || authentication === null))
      return entrance(listener, false, 'names its clients by `principal.builder.class`');
    return offered === wanted ? entrance(listener, true, `takes ${TAKES.get(offered)}`) : [];
  });
}

export const anonymousEntrances = (cluster: Cluster | null): Entrance[] =>
  (cluster?.listeners ?? [])
    .filter(({ detail }) => detail.authentication === null)
    .map((listener) => entrance(listener, true, 'has no authentication, so all of its clients are `ANONYMOUS`'));
