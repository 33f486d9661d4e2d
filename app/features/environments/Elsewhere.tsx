import { code, narrowReport, type Report } from '@slipway/core/view';
import { type ReactNode, useMemo } from 'react';
import { pickEnvironment } from '../../session/environment.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { PLAIN_LABEL, splitEnvironments } from './choices.ts';

export interface ElsewhereProps {
  /** Of all environments. */
  report: Report;
  /** How much a preview has to show. */
  count: (report: Report) => number;
}

/** For a preview that is empty in the shown environment: leads to one where it is not. */
export default function Elsewhere({ report, count }: ElsewhereProps): ReactNode {
  const other = useMemo(
    () =>
      [...splitEnvironments(report)[0], { name: null, label: PLAIN_LABEL }].find(
        ({ name }) => count(narrowReport(report, name)) > 0,
      ),
    [report, count],
  );
  if (!other) return null;
  const show = (
    <Button size="small" onClick={() => pickEnvironment(other.name)}>
      Show {other.label}
    </Button>
  );
  const where = other.name === null ? 'The files that no environment takes have' : `${code(other.label)} has`;
  return <Callout actions={show}>{`There is nothing for this preview here. ${where} something.`}</Callout>;
}
