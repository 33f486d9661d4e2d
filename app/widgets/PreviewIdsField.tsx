import { formatCount, LIMITS, parseNodeIds } from '@slipway/core/view';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { setSettings, useWorkspace } from '../session/workspace.ts';
import { TextField } from '../ui/Field.tsx';

type Props = Pick<ComponentProps<typeof TextField>, 'label' | 'hint' | 'placeholder' | 'inline' | 'size'>;

const REFUSAL = `Not applied. Give up to ${formatCount(LIMITS.nodesPerCluster)} IDs, such as \`0-2, 10\`.`;

/** Edits the broker IDs to preview, which apply as they are typed. */
export function PreviewIdsField(props: Props): ReactNode {
  const ids = useWorkspace((state) => state.settings.previewNodeIds);
  // A bad entry goes back to the list from before the typing, and not to its own first half.
  const [draft, setDraft] = useState<{ text: string; before: number[] } | null>(null);
  const change = (text: string): void => {
    const before = draft?.before ?? ids ?? [];
    setDraft({ text, before });
    const next = parseNodeIds(text) ?? before;
    setSettings({ previewNodeIds: next.length > 0 ? next : undefined });
  };
  const refused = draft !== null && parseNodeIds(draft.text) === null;
  return (
    <TextField
      mono
      {...props}
      value={draft?.text ?? ids?.join(', ') ?? ''}
      error={refused ? REFUSAL : null}
      onChange={change}
      onBlur={() => !refused && setDraft(null)}
    />
  );
}
