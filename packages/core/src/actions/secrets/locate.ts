import { memoize } from '../../base/memo.ts';
import { CLUSTER_LABEL, freeFileName } from '../../base/names.ts';
import { resolveSecrets } from '../../domains/secrets/index.ts';
import type { EvaluatedOperator } from '../../domains/secrets/operator-config.ts';
import type { UserOperator } from '../../domains/secrets/operators.ts';
import { sampleUser } from '../../domains/secrets/samples.ts';
import type { Served } from '../../domains/secrets/served.ts';
import type { UserSecret } from '../../domains/secrets/types.ts';
import type { User } from '../../domains/secrets/user.ts';
import { type ItemRef, indexOfItem } from '../../model/item.ts';
import { refuse } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';

/** The argument of a query about one user. Null stands for the sample user. */
export interface AboutUser {
  readonly item: ItemRef | null;
}

export interface Located {
  /** For the sample user, the analysis with that user added in a file of its own. */
  readonly analysis: Analysis;
  readonly user: User;
  readonly secret: UserSecret;
  readonly operator: UserOperator | undefined;
  readonly served: Served | undefined;
  readonly evaluated: EvaluatedOperator | undefined;
}

export const USER_IS_GONE = refuse('That KafkaUser is no longer in the files.');

export const freePath = ({ workspace }: Analysis, path: string): string =>
  freeFileName(path, (candidate) => Object.hasOwn(workspace.files, candidate));

function find(analysis: Analysis, indexIn: (secrets: readonly UserSecret[]) => number): Located | undefined {
  const { items, users, operators, served, evaluated } = resolveSecrets(analysis.index);
  const at = indexIn(items);
  const [secret, user, operator] = [items[at], users[at], operators[at]];
  if (!secret || !user) return undefined;
  const own = served.find((one) => one.operator === operator);
  return { analysis, user, secret, operator, served: own, evaluated: operator && evaluated.get(operator) };
}

/** A user for the first operator that has a pattern, else for the first that runs. */
const locateSample = memoize((analysis: Analysis): Located | undefined => {
  const running = resolveSecrets(analysis.index).served.flatMap(({ operator }) => (operator.runs ? operator : []));
  const operator = running.find(({ pattern }) => pattern) ?? running[0];
  if (!operator) return undefined;
  const labels = { [CLUSTER_LABEL]: 'my-cluster', ...Object.fromEntries(operator.selector) };
  const namespace = operator.watches === analysis.index.settings.namespace ? undefined : operator.watches;
  const file = freePath(analysis, 'my-user.yaml');
  const text = sampleUser({
    name: 'my-user',
    namespace,
    labels,
    version: analysis.index.releaseOf(operator.resource).release.apiVersions[0],
  });
  return find(analysis.withChanges({ edits: [{ file, start: 0, end: 0, text }] }), (secrets) =>
    secrets.findIndex((secret) => secret.file === file),
  );
});

export function locate(analysis: Analysis, { item }: AboutUser): Located | undefined {
  return item ? find(analysis, (secrets) => indexOfItem(secrets, item)) : locateSample(analysis);
}
