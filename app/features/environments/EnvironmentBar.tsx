import { useWorkspace } from '../../session/workspace.ts';
import { Chip } from '../../ui/Chip.tsx';
import './environments.css';
import { code, describeEnvironment, type EnvironmentSummary, listOf, plural, type Report } from '@slipway/core/view';
import { ChevronDown, FileOutput, Layers, SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { openDialog } from '../../session/dialogs.ts';
import { hasPlainItems, useShown } from '../../session/environment.ts';
import { showRendered, useView } from '../../session/view.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Popover } from '../../ui/Popover.tsx';
import { Derived } from '../../widgets/Derived.tsx';
import { SeverityCounts } from '../problems/ProblemCounts.tsx';
import { PLAIN_LABEL } from './choices.ts';
import { EnvironmentList } from './EnvironmentList.tsx';

/** A chart that was only found does not say under which name and in which namespace it is installed. */
function Assumed({ summary: { environment, files } }: { summary: EnvironmentSummary }): ReactNode {
  const namespace = useWorkspace(({ settings }) => settings.namespace ?? 'default');
  const usesName = useWorkspace((state) => files.some((path) => /\.Release\.Name\b/.test(state.files[path] ?? '')));
  const inDefault = useShown(({ report }) => report?.clusters.some((one) => one.namespace === namespace));
  if (!('chart' in environment)) return null;
  const guesses = [
    environment.namespace === undefined && inDefault && `the namespace ${code(namespace)}`,
    environment.release === undefined && usesName && 'the release name `release-name`',
  ].filter((guess) => typeof guess === 'string');
  const tip = `The files do not say how the chart is installed, so this takes ${listOf(guesses)}. Adjust the environment to give yours.`;
  return (
    guesses.length > 0 && (
      <Chip tone="assumed" tip={tip}>
        assumed
      </Chip>
    )
  );
}

/** Says which environment the previews show, and where there is a choice, offers the others. */
export default function EnvironmentBar({ report }: { report: Report }): ReactNode {
  const [open, setOpen] = useState(false);
  const name = useShown((state) => state.name);
  const rendered = useView((state) => state.rendered);
  const { environments, pending } = report.detail;
  const shown = environments.find((one) => one.name === name);
  const label = shown?.label ?? PLAIN_LABEL;
  const failing = environments.filter((one) => one !== shown && one.counts.error > 0).length;
  const known = new Set(environments.map((one) => one.name));
  const unseen = pending.filter((one) => !known.has(one)).length;
  const trigger = (
    <Button size="small" icon={Layers} className="environment-button" aria-label={`Environment: ${label}`}>
      <span className="truncate">{label}</span>
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <div className="environment-bar">
      {environments.length > 1 || hasPlainItems(report) ? (
        <Popover trigger={trigger} label="Environments" open={open} onOpenChange={setOpen}>
          <EnvironmentList report={report} onLeave={() => setOpen(false)} />
        </Popover>
      ) : (
        <strong className="environment-sole">
          <Layers size={14} aria-hidden /> <span className="truncate">{label}</span>
        </strong>
      )}
      {failing > 0 && (
        <span
          className="caption environment-elsewhere"
          data-tip={`${plural(failing, 'other environment')} with errors`}
        >
          <SeverityCounts counts={{ error: failing, warning: 0, info: 0 }} /> elsewhere
        </span>
      )}
      <span className="caption truncate grow environment-origin">
        {unseen > 0
          ? `Reading ${plural(unseen, 'more environment')}…`
          : shown && <Derived why={shown.why}>{describeEnvironment(shown.environment, true)}</Derived>}
      </span>
      {shown && (
        <>
          <Assumed summary={shown} />
          <Button
            size="small"
            variant="ghost"
            icon={FileOutput}
            aria-pressed={rendered}
            data-tip="What this environment deploys. Each line leads to its source."
            onClick={() => showRendered(!rendered)}
          >
            Rendered
          </Button>
          <IconButton
            icon={SlidersHorizontal}
            label="Adjust this environment"
            onClick={() => openDialog({ name: 'environment', of: shown.name })}
          />
        </>
      )}
    </div>
  );
}
