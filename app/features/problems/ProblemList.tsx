import { bySeverity, missingValueOf, type Problem, problemSubject } from '@slipway/core/view';
import { lazy, memo, type ReactNode, Suspense, useMemo, useState } from 'react';
import { openDialog } from '../../session/dialogs.ts';
import { useShown } from '../../session/environment.ts';
import { reveal, revealRange, setHoverHighlight, useCursorHighlight } from '../../session/view.ts';
import { Button } from '../../ui/Button.tsx';
import { classes } from '../../ui/classes.ts';
import { Message } from '../../ui/Message.tsx';
import { SeverityIcon } from '../../ui/SeverityIcon.tsx';
import { Fixes } from '../../widgets/Fixes.tsx';
import { RowMarks } from '../../widgets/review/RowMarks.tsx';
import { VirtualList } from '../../widgets/VirtualList.tsx';
import { NOUNS } from './counts.ts';

const Explanation = lazy(() => import('./Explanation.tsx'));

function goTo({ file, area, detail }: Problem): void {
  if (detail.span) reveal(detail.span);
  else if (file !== null) revealRange({ file, start: 0, end: 0 });
  else if (area === 'settings') openDialog({ name: 'settings' });
}

function fillIn(fill: string): void {
  openDialog({ name: 'environment', of: useShown.getState().name ?? undefined, fill });
}

const ProblemRow = memo(function ProblemRow(props: { problem: Problem; onExplain: (code: string) => void }) {
  const { severity, message, code, file, line, fixes, detail } = props.problem;
  const missingValue = missingValueOf(props.problem);
  const highlighted = useCursorHighlight(detail.span);
  return (
    <div className={classes('problem', highlighted && 'problem-highlight')}>
      <SeverityIcon tone={severity} />
      <button
        type="button"
        className="problem-message"
        onClick={() => goTo(props.problem)}
        onPointerEnter={() => setHoverHighlight(detail.span)}
        onPointerLeave={() => setHoverHighlight(null)}
      >
        <Message text={message} /> {file !== null && <span className="caption">{line ? `${file}:${line}` : file}</span>}
      </button>
      <div className="row problem-actions">
        <Fixes fixes={fixes} />
        {missingValue && (
          <Button size="small" onClick={() => fillIn(missingValue)}>
            Fill in for the preview
          </Button>
        )}
        <Button
          size="small"
          variant="link"
          className="problem-code"
          aria-label={`Explain ${code}`}
          data-tip="What this rule checks, with an example"
          onClick={() => props.onExplain(code)}
        >
          {code}
        </Button>
        <span className="push">
          <RowMarks subject={problemSubject(props.problem)} />
        </span>
      </div>
    </div>
  );
});

const textOf = ({ severity, code, file, message }: Problem): string => `${NOUNS[severity]} ${code} ${file} ${message}`;

/** Errors first, then in file order. */
export function ProblemList({ problems }: { problems: readonly Problem[] }): ReactNode {
  const [explained, setExplained] = useState<string | null>(null);
  const ranked = useMemo(() => bySeverity(problems), [problems]);
  return (
    <>
      <VirtualList
        fill
        label="Problems"
        items={ranked}
        itemKey={problemSubject}
        searchText={textOf}
        subjectOf={problemSubject}
        rowHeight={76}
      >
        {(problem) => <ProblemRow problem={problem} onExplain={setExplained} />}
      </VirtualList>
      <Suspense>{explained !== null && <Explanation code={explained} onClose={() => setExplained(null)} />}</Suspense>
    </>
  );
}
