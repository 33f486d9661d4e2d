import { Download, RotateCw } from 'lucide-react';
import { Component, createContext, type ReactNode, useContext } from 'react';
import { Button } from './Button.tsx';
import { Callout } from './Callout.tsx';

/** How browsers word a script that did not arrive. They remember the failure until the page is loaded again. */
const NOT_LOADED = /dynamically imported module|module script failed|Unable to preload/i;

/** Downloads the user's files. Every failure offers it. */
export const RescueContext = createContext<() => unknown>(() => {});

/** Says that a part of the studio failed, and offers both ways on. */
export function Failure({ name, reason, onRetry }: { name: string; reason: string; onRetry: () => void }): ReactNode {
  const rescue = useContext(RescueContext);
  return (
    <div className="failure" role="alert">
      <Callout
        tone="error"
        title={`${name} stopped working`}
        actions={
          <>
            <Button size="small" icon={RotateCw} onClick={onRetry}>
              Retry
            </Button>
            <Button size="small" icon={Download} onClick={() => void rescue()}>
              Download files
            </Button>
          </>
        }
      >
        <p>Your text is safe. {reason}</p>
      </Callout>
    </div>
  );
}

interface Props {
  /** Such as "The editor". */
  name: string;
  /** A new value tries again by itself. */
  resetKey?: unknown;
  children: ReactNode;
}

/** Keeps a fault inside one pane. */
export class ErrorBoundary extends Component<Props, { reason: string | null }> {
  override state: { reason: string | null } = { reason: null };

  static getDerivedStateFromError(error: unknown): { reason: string } {
    return { reason: error instanceof Error ? error.message : String(error) };
  }

  override componentDidUpdate(previous: Props): void {
    if (this.state.reason !== null && previous.resetKey !== this.props.resetKey) this.setState({ reason: null });
  }

  override render(): ReactNode {
    const { reason } = this.state;
    if (reason === null) return this.props.children;
    if (NOT_LOADED.test(reason)) {
      const advice = 'Part of the studio did not load. Check the connection, then retry, which reloads the page.';
      return <Failure name={this.props.name} reason={advice} onRetry={() => location.reload()} />;
    }
    return <Failure name={this.props.name} reason={reason} onRetry={() => this.setState({ reason: null })} />;
  }
}
