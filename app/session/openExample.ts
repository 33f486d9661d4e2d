import { startAfresh } from './analysis.ts';
import type { Example } from './examples/index.ts';
import { freePath } from './files.ts';
import { commit } from './history.ts';
import { browseFile, firstFile, showPane, showPreview } from './view.ts';
import { useWorkspace, withTexts } from './workspace.ts';

export const loadExamples = (): Promise<{ EXAMPLES: Example[]; STARTER: Example }> => import('./examples/index.ts');

function showExample({ files, preview }: Example, folder: string): void {
  browseFile(folder + firstFile(files));
  showPreview(preview);
  showPane('preview');
}

/** Adds an example's files beside the present ones, in a folder of their own. */
function addExample(example: Example): void {
  const { files } = useWorkspace.getState();
  const folders = Object.fromEntries(Object.keys(files).map((path) => [path.split('/')[0], '']));
  const folder = freePath(example.id, folders);
  const added = Object.entries(example.files).map(([path, text]) => [`${folder}/${path}`, text] as const);
  commit({ files: withTexts(files, added) }, `Added the example in \`${folder}/\`.`);
  showExample(example, `${folder}/`);
}

/** Puts an example in the place of the workspace's files. */
export function openExample(example: Example): void {
  const { id, files, settings = {} } = example;
  startAfresh();
  commit({ files, settings, example: { id, settings } }, null);
  showExample(example, '');
}

export async function addExampleFor(preview: string): Promise<void> {
  const example = (await loadExamples()).EXAMPLES.find((one) => one.preview === preview && one.kind === 'feature');
  if (example) addExample(example);
}
