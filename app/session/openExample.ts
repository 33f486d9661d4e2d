import { showEnvironment } from './environment.ts';
import type { Example } from './examples/index.ts';
import { commit } from './history.ts';
import { freePath } from './paths.ts';
import { inThisWorkspace } from './session.ts';
import { browseFile, firstFile, showPane, showPreview } from './view.ts';
import { useWorkspace, withTexts } from './workspace.ts';

function showExample({ files, preview, start }: Example, folder: string): void {
  browseFile(folder + (start?.file ?? firstFile(files)));
  if (start) showEnvironment(folder + start.environment);
  showPreview(preview);
  showPane('preview');
}

/** Adds an example's files beside the present ones, in a folder of their own. */
function addExample(example: Example): void {
  const { files } = useWorkspace.getState();
  const folder = freePath(example.id, Object.keys(files));
  const added = Object.entries(example.files).map(([path, text]) => [`${folder}/${path}`, text] as const);
  commit({ files: withTexts(files, added) }, `Added the example in \`${folder}/\`.`);
  showExample(example, `${folder}/`);
}

/** Puts an example in the place of the workspace's files. */
export function openExample(example: Example): void {
  const { id, files, settings = {} } = example;
  commit({ files, settings, example: { id, settings } }, null, { replaces: true });
  showExample(example, '');
}

export async function addExampleFor(preview: string): Promise<void> {
  const add = inThisWorkspace(addExample);
  const example = (await import('./examples/index.ts')).EXAMPLES.find(
    (one) => one.preview === preview && one.kind === 'feature',
  );
  if (example) await add(example);
}
