import { type Cluster, groupBy, itemRef, NEWEST, plural, RELEASES, type UpgradeItem } from '@slipway/core/view';
import { Wrench, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useQueryState } from '../../../session/analysis/useQuery.ts';
import { reveal } from '../../../session/view.ts';
import { setSettings } from '../../../session/workspace.ts';
import { Button, IconButton } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { Card } from '../../../ui/Card.tsx';
import { Message } from '../../../ui/Message.tsx';
import { Select } from '../../../ui/Select.tsx';
import { SeverityIcon } from '../../../ui/SeverityIcon.tsx';
import { RefusalNote } from '../../../widgets/Fixes.tsx';
import { RewriteDialog } from '../../../widgets/RewriteDialog.tsx';
import { setPlanning, setPlanRange, usePlanRanges } from './planning.ts';

const IDS = RELEASES.map(({ id }) => id);

function Item({ item, pending }: { item: UpgradeItem; pending: boolean }): ReactNode {
  const { severity, message, others, when, fix, steps, span } = item;
  const [reviewing, setReviewing] = useState(false);
  return (
    <li>
      <SeverityIcon tone={severity} />
      <div className="grow stack upgrade-item">
        <p>
          <Message text={message} /> {others > 0 && `The same goes for ${plural(others, 'other place')}.`}{' '}
          {when && <strong>{when}</strong>}{' '}
          {span && (
            <Button size="small" variant="link" disabled={pending} onClick={() => reveal(span)}>
              Show the line
            </Button>
          )}
        </p>
        {steps.length > 0 && (
          <ol>
            {steps.map((step) => (
              <li key={step}>
                <Message text={step} />
              </li>
            ))}
          </ol>
        )}
        {fix && !fix.ok && (
          <p className="caption">
            <Message text={fix.reason} />
          </p>
        )}
        {fix?.ok && (
          <div className="row">
            <Button size="small" className="button-fix" icon={Wrench} onClick={() => setReviewing(true)}>
              <span>
                <Message text={`${fix.title}…`} />
              </span>
            </Button>
          </div>
        )}
      </div>
      {reviewing && fix?.ok && (
        <RewriteDialog
          title={fix.title}
          description={when}
          result={fix}
          pending={pending}
          onClose={() => setReviewing(false)}
        />
      )}
    </li>
  );
}

/** What breaks at which release, on the way from one release to a later one. */
export default function UpgradePlan({ cluster }: { cluster: Cluster }): ReactNode {
  const { subject } = cluster.detail;
  const { from: start, assumedFrom, to: target = NEWEST.id } = usePlanRanges((ranges) => ranges[subject]) ?? {};
  const from = start ?? assumedFrom ?? cluster.strimzi;
  const later = IDS.slice(IDS.indexOf(from) + 1);
  const to = later.includes(target) ? target : NEWEST.id;
  const { result, pending } = useQueryState('planUpgrade', { item: itemRef(cluster), from: start, assumedFrom, to });
  const plan = result?.ok ? result : undefined;
  const found = start === undefined && !pending ? plan?.from : undefined;
  useEffect(() => {
    if (found) setPlanRange(subject, { assumedFrom: found });
  }, [subject, found]);
  const breaks = plan?.items.filter(({ severity }) => severity === 'error') ?? [];
  const answer =
    later.length === 0
      ? `${from} is the newest release that Slipway knows. Under From, choose the release that your operator runs today.`
      : breaks.length === 0
        ? `Nothing ${plan?.errorsToday || plan?.startWarning ? 'more ' : ''}in these files breaks on the way from ${plan?.from} to ${plan?.to}.`
        : `${plural(breaks.length, 'thing')} ${breaks.length === 1 ? 'breaks' : 'break'} on the way from ${plan?.from} to ${plan?.to}, first at ${breaks[0]?.release}.`;
  const options = (ids: readonly string[]): { value: string; label: string }[] =>
    ids.map((id) => ({ value: id, label: id }));
  return (
    <Card
      title="Upgrade plan"
      actions={
        <>
          <Select
            inline
            label="From"
            value={from}
            options={options(IDS)}
            onChange={(id) => setPlanRange(subject, { from: id })}
          />
          <Select
            inline
            label="To"
            value={to}
            disabled={later.length === 0}
            options={options(later.length > 0 ? later : [to])}
            onChange={(id) => setPlanRange(subject, { to: id })}
          />
          <IconButton icon={X} label="Close the upgrade plan" onClick={() => setPlanning(false)} />
        </>
      }
    >
      {!result && <div className="placeholder" aria-busy="true" />}
      {result && !result.ok && <RefusalNote refusal={result} />}
      {plan && (
        <>
          <p>
            <strong>{answer}</strong>{' '}
            {plan.errorsToday > 0 && (
              <span className="muted">
                On {plan.from} itself the files have {plural(plan.errorsToday, 'error')}, not listed here.
              </span>
            )}
          </p>
          {plan.requiredRelease && (
            <Callout>
              {`As they are now, the files need Strimzi ${plan.requiredRelease}. Do not apply them to the cluster before its operator is there.`}
            </Callout>
          )}
          {plan.startWarning && (
            <Callout tone="warning" title="Check the release under From.">
              {plan.startWarning}
            </Callout>
          )}
          {[...groupBy(plan.items, (item) => item.release)].map(([release, items]) => (
            <div key={release} className="upgrade-step">
              <h3 className="mono">{release}</h3>
              <ul className="checklist">
                {items.map((item) => (
                  <Item key={item.id} item={item} pending={pending} />
                ))}
              </ul>
            </div>
          ))}
          {cluster.strimzi !== to && (
            <div className="row">
              <Button size="small" onClick={() => setSettings({ strimzi: to })}>
                Preview the files on {to}
              </Button>
            </div>
          )}
          <p className="caption">
            This covers the Kafka, its pools and users, and the operator’s gates. Each other cluster that the operator
            runs has a plan of its own. Read Strimzi’s release notes for the fields of other kinds, and for the
            Kubernetes versions that it supports.
          </p>
        </>
      )}
    </Card>
  );
}
