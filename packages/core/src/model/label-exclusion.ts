/** The Cluster Operator and the User Operator both pass on a resource's labels, less those that match a pattern. */

export const PATTERN_VARIABLE = 'STRIMZI_LABELS_EXCLUSION_PATTERN';

/** What released operators use where the variable is not set. */
export const BUILT_IN_PATTERN = '(^app.kubernetes.io/(?!part-of).*|^kustomize.toolkit.fluxcd.io.*)';
