import './marks.css';
import { describeRow, describeSubject, type Mark } from '@slipway/core/view';
import { type ReactNode, useMemo } from 'react';
import { useComparison } from '../../session/comparison/store.ts';
import { Message } from '../../ui/Message.tsx';
import { VirtualList } from '../VirtualList.tsx';
import { RowMarks } from './RowMarks.tsx';

export interface RemovedRowsProps {
  /** A listener or a Secret, for its rows. Or a type of subject, such as `sidecar`, for whole items. */
  under: string;
  /** Rows that the preview still draws, as it does a label that is struck out. */
  drawn?: (subject: string) => boolean;
}

const nameOf = (subject: string): string => describeRow(subject) ?? describeSubject(subject);

const subjectsOf = (marks: readonly Mark[] = []): string[] => [
  ...new Set(marks.filter(({ kind }) => kind === 'removed').map(({ subject }) => subject)),
];

/** The rows that the baseline has and the present files lack. It draws nothing where there are none. */
export function RemovedRows({ under, drawn }: RemovedRowsProps): ReactNode {
  const marks = useComparison((index) => index.marksUnder.get(under));
  const subjects = useMemo(() => subjectsOf(marks).filter((subject) => !drawn?.(subject)), [marks, drawn]);
  if (subjects.length === 0) return null;
  return (
    <div className="removed-rows">
      <p className="caption">Removed since the baseline</p>
      <VirtualList
        label="Removed since the baseline"
        items={subjects}
        itemKey={String}
        searchText={nameOf}
        subjectOf={String}
      >
        {(subject) => (
          <div className="removed-row">
            <span className="struck">
              <Message text={nameOf(subject)} />
            </span>
            <RowMarks subject={subject} />
          </div>
        )}
      </VirtualList>
    </div>
  );
}
