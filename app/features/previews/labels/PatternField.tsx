import type { Refusal, SecretContext } from '@slipway/core/view';
import { ListChecks } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { currentReport, runQuery } from '../../../session/analysis/client.ts';
import { applyEdits } from '../../../session/edits.ts';
import { Button } from '../../../ui/Button.tsx';
import { Field } from '../../../ui/Field.tsx';
import { Message } from '../../../ui/Message.tsx';
import { useStale } from '../../../ui/stale.ts';
import { Derived } from '../../../widgets/Derived.tsx';
import { RefusalNote } from '../../../widgets/Fixes.tsx';
import { openDialog } from './dialogs.ts';
import type { SecretProps } from './SecretView.tsx';

export interface PatternFieldProps extends SecretProps {
  context: SecretContext | undefined;
  /** What is typed and not yet in the files. */
  draft: string | null;
  fault: string | null | undefined;
  onDraft: (draft: string | null) => void;
}

function Source({ context: { operator, operatorWhy, patternWhy } }: { context: SecretContext }): ReactNode {
  if (operator === null) return <Derived why={operatorWhy}>No User Operator in the files serves this user.</Derived>;
  return (
    <>
      <Derived why={patternWhy}>{patternWhy.span ? 'Set' : 'Not set'}</Derived> on{' '}
      <Derived why={operatorWhy}>
        <Message text={operator} />
      </Derived>
      .{!patternWhy.span && ' Released operators use a built-in pattern.'}
    </>
  );
}

function placeholderFor(pattern: string | null, context: SecretContext | undefined): string {
  if (pattern === null && context?.patternWhy.span) return 'Its value is not in the files';
  return pattern === '' ? 'Empty, so it matches no key' : 'A Java regular expression, such as team|example.com/.*';
}

/** Typing tries a pattern on the table. Enter writes it to the files, and Escape drops it. */
export function PatternField({
  secret: { pattern },
  user,
  context,
  draft,
  fault,
  onDraft,
}: PatternFieldProps): ReactNode {
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const stale = useStale();
  const input = useRef<HTMLInputElement>(null);
  // A one-line field would drop the line breaks, and so change what the pattern means.
  const multiline = draft === null && /[\r\n]/.test(pattern ?? '');
  const change = (text: string | null): void => {
    setRefusal(null);
    input.current?.focus();
    onDraft(text === (pattern ?? '') && pattern !== '' ? null : text);
  };
  async function apply(): Promise<void> {
    if (draft === null) return;
    const result = await runQuery('setPattern', { item: user, pattern: draft || null });
    if (!result.ok) return setRefusal(result);
    if (!applyEdits(result.edits, { message: [`Applied: ${result.title}.`, ...result.notes].join(' ') })) return;
    // The draft stays until the report has caught up, so that the old pattern does not flash back.
    await currentReport();
    change(null);
  }

  const trying = draft === '' ? 'Trying no pattern.' : 'Trying this pattern.';
  const hint =
    draft === null
      ? !stale && context && <Source context={context} />
      : `${trying} The files change when you apply it.`;
  return (
    <form
      className="labels-pattern stack"
      onSubmit={(event) => {
        event.preventDefault();
        void apply();
      }}
    >
      <Field label="Exclusion pattern" hint={hint || '\u00a0'} error={fault}>
        {(control) => (
          <div className="row">
            <input
              {...control}
              ref={input}
              className="input mono"
              readOnly={multiline}
              data-tip={multiline ? 'It has several lines, so change it in the editor.' : undefined}
              spellCheck={false}
              autoComplete="off"
              autoCapitalize="off"
              disabled={stale}
              placeholder={placeholderFor(draft === null ? pattern : null, draft === null ? context : undefined)}
              value={draft ?? pattern?.replace(/\r?\n/g, '↵') ?? ''}
              onChange={({ target }) => change(target.value)}
              onKeyDown={({ key }) => key === 'Escape' && change(null)}
            />
            {draft === null ? (
              <Button icon={ListChecks} disabled={stale} onClick={() => openDialog({ kind: 'pattern-builder', user })}>
                Tick labels…
              </Button>
            ) : (
              <>
                <Button onClick={() => change(null)}>Discard</Button>
                <Button key="apply" type="submit" variant="primary" disabled={stale}>
                  Apply
                </Button>
              </>
            )}
          </div>
        )}
      </Field>
      {refusal && <RefusalNote refusal={refusal} />}
    </form>
  );
}
