import type { Cluster, Report } from '@slipway/core/view';
import { UserPlus } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { Button } from '../../../../ui/Button.tsx';
import { onboardable, startOnboarding, useOnboarding } from './store.ts';

const OnboardDialog = lazy(() => import('./OnboardDialog.tsx'));

/** Starts on `cluster`, or else on the first. Nothing is drawn where the files have no whole Kafka. */
export function OnboardButton({ report, cluster }: { report: Report; cluster?: Cluster | null }): ReactNode {
  const all = onboardable(report.clusters);
  const start = cluster && all.includes(cluster) ? cluster : all[0];
  if (!start) return null;
  return (
    <Button icon={UserPlus} onClick={() => startOnboarding(start)}>
      Onboard an application
    </Button>
  );
}

/** Keep it mounted while the preview changes, since the dialog outlasts its own edit. */
export function Onboarding({ report }: { report: Report }): ReactNode {
  const start = useOnboarding((key) => key);
  if (start === null) return null;
  return (
    <Suspense>
      <OnboardDialog clusters={onboardable(report.clusters)} start={start} />
    </Suspense>
  );
}
