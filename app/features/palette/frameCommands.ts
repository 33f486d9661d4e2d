import { useAnalysis } from '../../session/analysis.ts';
import type { Command } from '../../session/commands.ts';
import { openDialog } from '../../session/dialogs.ts';
import { downloadAll, downloadFile } from '../../session/downloads.ts';
import { removeAll, removePath } from '../../session/files.ts';
import { focusPane } from '../../session/focus.ts';
import { redoLast, undoLast } from '../../session/history.ts';
import { type DockView, setDockOpen, setFilesOpen, setWrapLines, showDock, useLayout } from '../../session/layout.ts';
import { setTheme, THEME_NAMES, THEMES } from '../../session/theme.ts';
import { browseFile, setPresenting, showPreview, useView } from '../../session/view.ts';
import { useWorkspace } from '../../session/workspace.ts';
import { withModifier } from '../../ui/keys.ts';
import { pickFiles } from '../files/FileInputs.tsx';
import { PREVIEWS } from '../previews/index.ts';
import { fixAll } from '../problems/fixAll.ts';
import { chooseRelease, RELEASE_OPTIONS } from '../settings/releases.ts';

type Entry = Omit<Command, 'group'> | false;

const inGroup = (group: string, entries: readonly Entry[]): Command[] =>
  entries.flatMap((entry) => (entry ? { ...entry, group } : []));

function goToDock(view: DockView): void {
  showDock(view);
  focusPane('problems');
}

function fileActions(): Entry[] {
  const path = useView.getState().activeFile;
  return [
    { title: 'Open files', keywords: 'upload import', run: () => pickFiles('files') },
    { title: 'Open a folder', keywords: 'upload import directory', run: () => pickFiles('folder') },
    { title: 'Add a new file', keywords: 'create', run: () => openDialog({ name: 'path' }) },
    { title: 'Browse the examples', keywords: 'gallery samples', run: () => openDialog({ name: 'gallery' }) },
    path !== null && {
      title: 'Rename this file',
      keywords: 'move',
      run: () => openDialog({ name: 'path', from: path }),
    },
    path !== null && { title: 'Download this file', keywords: 'save', run: () => downloadFile(path) },
    path !== null && { title: 'Download all files', keywords: 'save zip', run: () => void downloadAll() },
    path !== null && { title: 'Delete this file', keywords: 'remove', destructive: true, run: () => removePath(path) },
    path !== null && { title: 'Delete all files', keywords: 'remove clear empty', destructive: true, run: removeAll },
    { title: 'Undo the last action', shortcut: withModifier('Z'), run: () => undoLast() },
    { title: 'Redo the last action', run: redoLast },
  ];
}

function problemActions(): Entry[] {
  const placeholders = useAnalysis.getState().report?.detail.placeholders ?? [];
  return [
    { title: 'Go to the problems', keywords: 'errors warnings', run: () => goToDock('problems') },
    { title: 'Fix all safe problems', keywords: 'repair quick', run: () => void fixAll() },
    { title: 'Show what was checked', run: () => goToDock('checked') },
    placeholders.length > 0 && {
      title: 'Fill in the placeholders',
      keywords: 'variables',
      run: () => goToDock('placeholders'),
    },
  ];
}

function viewActions(): Entry[] {
  const { filesOpen, dockOpen, wrapLines } = useLayout.getState();
  const { presenting } = useView.getState();
  return [
    {
      title: presenting ? 'Stop presenting' : 'Present the previews',
      keywords: 'presentation meeting large',
      run: () => setPresenting(!presenting),
    },
    { title: 'Go to the editor', shortcut: 'F6', run: () => focusPane('editor') },
    { title: 'Go to the file list', run: () => focusPane('files') },
    { title: `${filesOpen ? 'Hide' : 'Show'} the file list`, run: () => setFilesOpen(!filesOpen) },
    { title: `${dockOpen ? 'Hide' : 'Show'} the problem list`, run: () => setDockOpen(!dockOpen) },
    { title: `${wrapLines ? 'Unwrap' : 'Wrap'} long lines`, run: () => setWrapLines(!wrapLines) },
    ...THEMES.map((theme) => ({ title: `Use the ${THEME_NAMES[theme].toLowerCase()}`, run: () => setTheme(theme) })),
  ];
}

/** The frame's own commands. Those of the features go between the two lists. */
export function frameCommands(): { first: Command[]; last: Command[] } {
  const previews = PREVIEWS.map(({ id, title }) => ({
    title: `Show ${title}`,
    run: () => {
      showPreview(id);
      focusPane('previews');
    },
  }));
  const settings = [
    {
      title: 'Change the settings',
      keywords: 'feature gates namespace dns domain broker ids annotation',
      run: () => openDialog({ name: 'settings' }),
    },
    ...RELEASE_OPTIONS.map(({ value }) => ({
      title: value === 'auto' ? 'Choose the Strimzi release automatically' : `Check against Strimzi ${value}`,
      keywords: 'release version',
      run: () => chooseRelease(value),
    })),
  ];
  const files = Object.keys(useWorkspace.getState().files)
    .sort()
    .map((path) => ({
      title: `Edit \`${path}\``,
      keywords: 'open go to',
      run: () => {
        browseFile(path);
        focusPane('editor');
      },
    }));
  return {
    first: [...inGroup('Previews', previews), ...inGroup('Problems', problemActions())],
    last: [
      ...inGroup('Files', fileActions()),
      ...inGroup('View', viewActions()),
      ...inGroup('Settings', settings),
      ...inGroup('Go to file', files),
    ],
  };
}
