import { formatCount } from '@slipway/core/view';
import { Tabs } from 'radix-ui';
import { lazy, type MouseEvent, type ReactNode, Suspense } from 'react';
import { PREVIEWS } from '../features/previews/index.ts';
import { RemovedItems } from '../features/review/RemovedItems.tsx';
import { scheduler } from '../session/analysis/client.ts';
import { useAnalysis } from '../session/analysis.ts';
import { useReport, useShown } from '../session/environment.ts';
import { useSession } from '../session/session.ts';
import { showPreview, useView } from '../session/view.ts';
import { ErrorBoundary, Failure } from '../ui/ErrorBoundary.tsx';
import { StaleContext } from '../ui/stale.ts';
import { Progress } from './Progress.tsx';

const EnvironmentBar = lazy(() => import('../features/environments/EnvironmentBar.tsx'));
const Elsewhere = lazy(() => import('../features/environments/Elsewhere.tsx'));
const RenderedView = lazy(() => import('../features/environments/RenderedView.tsx'));

const LOADING = <p className="loading">Working it out…</p>;

/** The tabs focus themselves from script on a click, which would draw the keyboard's focus ring. */
const focusQuietly = ({ currentTarget }: MouseEvent<HTMLElement>): void => currentTarget.focus({ focusVisible: false });

export function PreviewPane(): ReactNode {
  const report = useReport();
  const whole = useAnalysis((state) => state.report);
  const environment = useShown((state) => state.name);
  const rendered = useView((state) => state.rendered) && environment !== null;
  const failure = useAnalysis((state) => state.failure);
  const session = useSession();
  const chosen = useView((state) => state.preview);
  const open = PREVIEWS.find(({ id }) => id === chosen) ?? PREVIEWS[0];

  return (
    <Tabs.Root asChild value={rendered ? '' : open?.id} onValueChange={showPreview}>
      <section className="pane preview-pane" aria-label="Previews" data-pane="previews">
        {whole && whole.detail.environments.length > 0 && (
          <Suspense>
            <EnvironmentBar report={whole} />
          </Suspense>
        )}
        <div className="pane-header tab-header">
          <Tabs.List className="tabs" aria-label="Previews">
            {PREVIEWS.map(({ id, title, count }) => (
              <Tabs.Trigger key={id} value={id} className="tab" onMouseDown={focusQuietly}>
                {title} {report && count(report) > 0 && <span className="count">{formatCount(count(report))}</span>}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <Progress />
        </div>
        {failure !== null && (
          <Failure
            name="The analysis"
            reason={report ? `What is shown is out of date. ${failure}` : failure}
            onRetry={() => scheduler.retry()}
          />
        )}
        {rendered && (
          <ErrorBoundary name="The rendered output" resetKey={report}>
            <Suspense fallback={LOADING}>
              <RenderedView key={environment} environment={environment} />
            </Suspense>
          </ErrorBoundary>
        )}
        {PREVIEWS.map(({ id, count, component: Preview }) => (
          <Tabs.Content key={id} value={id} className="preview">
            <ErrorBoundary name="This preview" resetKey={report}>
              <StaleContext value={failure !== null}>
                <div key={session.id} className="preview-content stack">
                  <Suspense fallback={LOADING}>
                    {report && whole && count(report) === 0 && count(whole) > 0 && (
                      <Elsewhere report={whole} count={count} />
                    )}
                    {report ? <Preview report={report} /> : failure === null && LOADING}
                  </Suspense>
                  <RemovedItems preview={id} />
                </div>
              </StaleContext>
            </ErrorBoundary>
          </Tabs.Content>
        ))}
      </section>
    </Tabs.Root>
  );
}
