import type { EnvironmentSummary, Report } from '@slipway/core/view';

export const PLAIN_LABEL = 'Other files';

/** Those with something to preview, and the rest. An error brings an environment out of the rest. */
export function splitEnvironments({ detail }: Report): [main: EnvironmentSummary[], rest: EnvironmentSummary[]] {
  const isMain = ({ hasPreview, counts, declaredIn }: EnvironmentSummary): boolean =>
    hasPreview || counts.error > 0 || declaredIn !== 'files';
  const main = detail.environments.filter(isMain);
  return [
    main.toSorted((a, b) => Number(a.defaultsOnly ?? false) - Number(b.defaultsOnly ?? false)),
    detail.environments.filter((one) => !isMain(one)),
  ];
}
