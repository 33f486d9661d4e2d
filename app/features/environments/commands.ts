import { useAnalysis } from '../../session/analysis.ts';
import { type Command, registerCommands } from '../../session/commands.ts';
import { openDialog } from '../../session/dialogs.ts';
import { pickEnvironment, useShown } from '../../session/environment.ts';
import { showPane, showRendered, useView } from '../../session/view.ts';
import { splitEnvironments } from './choices.ts';

function environmentCommands(): Omit<Command, 'group'>[] {
  const { report } = useAnalysis.getState();
  const { name: shown } = useShown.getState();
  const { rendered } = useView.getState();
  const others = report ? splitEnvironments(report)[0].filter(({ name }) => name !== shown) : [];
  const forShown = (of: string): Omit<Command, 'group'>[] => [
    {
      title: rendered ? 'Hide the rendered output' : 'Show the rendered output',
      keywords: 'helm template kustomize build',
      run() {
        showRendered(!rendered);
        showPane('preview');
      },
    },
    {
      title: 'Adjust this environment',
      keywords: 'values set namespace',
      run: () => openDialog({ name: 'environment', of }),
    },
  ];
  return [
    ...others.map(({ name, label }) => ({
      title: `Show the environment ${label}`,
      keywords: name,
      run: () => pickEnvironment(name),
    })),
    ...(shown === null ? [] : forShown(shown)),
    ...((report?.detail.environments.length ?? 0) > 1
      ? [
          {
            title: 'Set environments side by side',
            keywords: 'compare differences drift',
            run: () => openDialog({ name: 'side-by-side' }),
          },
        ]
      : []),
    { title: 'Add an environment', keywords: 'overlay chart values', run: () => openDialog({ name: 'environment' }) },
  ];
}

registerCommands(() => environmentCommands().map((command) => ({ ...command, group: 'Environments' })));
