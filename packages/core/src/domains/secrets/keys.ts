/** The label keys and variables that the User Operator gives a meaning to. */
import { CLUSTER_LABEL } from '../../base/names.ts';
import { BUILT_IN_PATTERN } from '../../model/label-exclusion.ts';

export { BUILT_IN_PATTERN, PATTERN_VARIABLE } from '../../model/label-exclusion.ts';

export const PREFIX_VARIABLE = 'STRIMZI_SECRET_PREFIX';

export const KUBERNETES_DOMAIN = 'app.kubernetes.io/';
export const INSTANCE_LABEL = 'app.kubernetes.io/instance';

/**
 * The built-in pattern, less the keys that the operator sets again anyway. The released result is the same, and as
 * designed it leaves the operator's own labels alone.
 */
export const BUILT_IN_BRANCHES = String.raw`app\.kubernetes\.io/(?!part-of|(?:instance|name|managed-by)$).*|kustomize\.toolkit\.fluxcd\.io.*`;

// This one pattern means the same in JavaScript, and takes linear time.
const BUILT_IN = new RegExp(`^${BUILT_IN_PATTERN}$`);

export const builtInDrops = (key: string): boolean => BUILT_IN.test(key);

/** A Secret template may hold no such label or annotation. */
export const isStrimziKey = (key: string): boolean => key.startsWith('strimzi.io/');

/** A KafkaUser may pass on no such label. */
export const isReservedOnUser = (key: string): boolean => isStrimziKey(key) && !key.startsWith(CLUSTER_LABEL);

/** The operator skips these in a Secret template. */
export const isKubernetesKey = (key: string): boolean => key.startsWith(KUBERNETES_DOMAIN);

export interface OperatorLabel {
  readonly key: string;
  /** A value made from the user's name is cut to fit a label. */
  readonly value: string | ((user: string) => string);
  readonly reason: string;
}

const OPERATOR_NAME = 'strimzi-user-operator';
const OWN_NAME = 'The User Operator always sets this to its own name.';

export const OPERATOR_LABELS: readonly OperatorLabel[] = [
  { key: INSTANCE_LABEL, value: (user) => user, reason: "The User Operator sets this to the user's name." },
  { key: 'app.kubernetes.io/managed-by', value: OPERATOR_NAME, reason: OWN_NAME },
  { key: 'app.kubernetes.io/name', value: OPERATOR_NAME, reason: OWN_NAME },
  {
    key: 'app.kubernetes.io/part-of',
    value: (user) => `strimzi-${user}`,
    reason: "The User Operator sets this to `strimzi-` and the user's name.",
  },
  { key: 'strimzi.io/kind', value: 'KafkaUser', reason: 'The User Operator sets this to the kind of the owner.' },
];

export const OPERATOR_KEYS: readonly string[] = OPERATOR_LABELS.map(({ key }) => key);

export const ACLS_VARIABLE = 'STRIMZI_ACLS_ADMIN_API_SUPPORTED';
