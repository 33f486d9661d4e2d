import './problems.css';
import { formatCount } from '@slipway/core/view';
import { ChevronDown, ChevronUp, WandSparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAnalysis } from '../../session/analysis.ts';
import { useProblems } from '../../session/environment.ts';
import { type DockView, setDockOpen, showDock, useLayout } from '../../session/layout.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { classes } from '../../ui/classes.ts';
import { Placeholders } from '../settings/Placeholders.tsx';
import { Checked } from './Checked.tsx';
import { countsOf, hasFaults } from './counts.ts';
import { fixAll } from './fixAll.ts';
import { ProblemCounts } from './ProblemCounts.tsx';
import { ProblemList } from './ProblemList.tsx';

/** What stands under the editor: the problems, what was checked, and the placeholders to fill in. */
export function Dock(): ReactNode {
  const open = useLayout((state) => state.dockOpen);
  const chosen = useLayout((state) => state.dockView);
  const problems = useProblems();
  const placeholders = useAnalysis((state) => state.report?.detail.placeholders.length ?? 0);
  const view = chosen === 'placeholders' && placeholders === 0 ? 'problems' : chosen;
  const onlyNotes = problems.length > 0 && !hasFaults(countsOf(problems));
  const fixable = problems.filter(({ fixes }) => fixes.some(({ safe }) => safe)).length;
  const tab = (name: DockView, label: ReactNode): ReactNode => (
    <button type="button" className="tab" aria-pressed={open && view === name} onClick={() => showDock(name)}>
      {label}
    </button>
  );

  return (
    <section
      className={classes('pane dock', open && 'dock-open')}
      aria-label="Problems and checks"
      data-pane="problems"
    >
      <div className="pane-header tab-header">
        <div className="tabs">
          {tab(
            'problems',
            <>
              Problems <ProblemCounts />
            </>,
          )}
          {placeholders > 0 &&
            tab(
              'placeholders',
              <>
                Placeholders <span className="count">{placeholders}</span>
              </>,
            )}
          {tab('checked', 'Checked')}
        </div>
        {fixable > 0 && (
          <Button
            size="small"
            icon={WandSparkles}
            aria-label={`Fix all ${formatCount(fixable)}`}
            data-tip="Applies every fix that keeps your meaning. One undo reverts them all."
            onClick={() => void fixAll()}
          >
            <span className="fix-all-label">Fix all</span> <span className="muted">{formatCount(fixable)}</span>
          </Button>
        )}
        <IconButton
          icon={open ? ChevronDown : ChevronUp}
          label={open ? 'Hide the problem list' : 'Show the problem list'}
          onClick={() => setDockOpen(!open)}
        />
      </div>
      {open && view === 'placeholders' && <Placeholders />}
      {open && view === 'problems' && onlyNotes && (
        <p className="dock-advice caption">No errors or warnings. These notes are worth knowing.</p>
      )}
      {open && view === 'problems' && problems.length > 0 && <ProblemList problems={problems} />}
      {open && (view === 'checked' || (view === 'problems' && problems.length === 0)) && <Checked />}
    </section>
  );
}
