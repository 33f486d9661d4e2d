import { code, type Source, type ValueDetail, type Why } from '@slipway/core/view';
import { Fragment, type ReactNode } from 'react';
import { classes } from '../../../ui/classes.ts';
import { Derived } from '../../../widgets/Derived.tsx';
import { cutName } from './cutName.ts';

export interface LongNameProps {
  name: string;
  /** The broker's ID, which stays in view. */
  id: number | undefined;
  why: Why;
  className?: string;
}

/** A host or a Service's name on one line. Where it does not fit, its middle gives way and the tooltip has it whole. */
export function LongName({ name, id, why: { reason, span }, className }: LongNameProps): ReactNode {
  const [start, middle, end] = cutName(name, id);
  return (
    <Derived
      why={{ reason: `${code(name)} ${reason}`, span }}
      label={name}
      className={classes('mono address-name', className)}
    >
      {start}
      <span
        className="address-middle"
        // Under two characters wide, it would be clipped with no ellipsis.
        style={{ maxWidth: `calc(max(2ch, round(down, 100% + 1px, 1ch) - ${start.length + end.length}ch) + 0.5px)` }}
      >
        {middle}
      </span>
      {end}
    </Derived>
  );
}

export interface AddressValueProps {
  value: string | number | null;
  source: Source;
  detail: ValueDetail;
  /** The broker's, where it is not the bootstrap's value. */
  id?: number | undefined;
  /** What is wrong with it, or else worth knowing. */
  children?: ReactNode;
}

function Absent({ detail }: { detail: ValueDetail }): ReactNode {
  const { assignedBy, unfilled, awaits } = detail;
  if (assignedBy) {
    return (
      <>
        <Derived why={detail} className="runtime">
          assigned at run time
        </Derived>
        <span className="caption">by {assignedBy}</span>
      </>
    );
  }
  if (unfilled === undefined && !awaits) {
    return (
      <Derived why={detail} className="tone-error">
        cannot be computed
      </Derived>
    );
  }
  return (
    <Derived why={detail} className={awaits ? 'runtime' : 'mono muted'}>
      {awaits ? `depends on ${awaits}` : unfilled}
    </Derived>
  );
}

function Known({ value, detail, id }: AddressValueProps): ReactNode {
  const { parts } = detail;
  if (typeof value === 'string' && !parts) return <LongName name={value} id={id} why={detail} />;
  return (
    <Derived why={detail} className="mono">
      {parts?.map((part, at) => (
        <Fragment key={at}>{at % 2 === 1 ? <span className="stress">{part}</span> : part}</Fragment>
      )) ?? value}
    </Derived>
  );
}

const REQUESTED = 'From `loadBalancerIP`, which is a request: the provider may give another address.';

/** A host or a port with its source, or what stands in its place. */
export function AddressValue(props: AddressValueProps): ReactNode {
  const { value, source, detail, children } = props;
  return (
    <div className="address-cell">
      {value === null ? (
        <Absent detail={detail} />
      ) : (
        <div className="address-value">
          <Known {...props} />
          <span className="caption">{detail.writtenIn ?? source}</span>
        </div>
      )}
      {children}
      {detail.requested && (
        <span className="address-note caption">
          Requests{' '}
          <Derived why={{ reason: REQUESTED, span: detail.requested.span }} className="mono">
            {detail.requested.ip}
          </Derived>
        </span>
      )}
      {detail.worked?.includes('=') && <span className="address-note caption mono">{detail.worked}</span>}
    </div>
  );
}
