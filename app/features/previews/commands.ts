import type { Report } from '@slipway/core/view';
import { type Command, registerCommands } from '../../session/commands.ts';
import { useShown } from '../../session/environment.ts';
import { focusPane } from '../../session/focus.ts';
import { showPreview } from '../../session/view.ts';
import type { Preview } from './types.ts';

export type PreviewCommand = Omit<Command, 'group'>;

/** Offers commands whichever preview is open. Each first opens its own and puts the keyboard there. */
export function offerCommands({ id, title }: Preview, source: (report: Report) => readonly PreviewCommand[]): void {
  const inPreview = (command: PreviewCommand): Command => ({
    ...command,
    group: title,
    run() {
      showPreview(id);
      focusPane('previews');
      command.run();
    },
  });
  registerCommands(() => {
    const { report } = useShown.getState();
    return report ? source(report).map(inPreview) : [];
  });
}
