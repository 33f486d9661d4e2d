import type { FileRange } from '@slipway/core/view';
import { useAnalysis } from '../../session/analysis.ts';
import { followStep } from '../../session/history.ts';
import { currentSession, sessionValue, useSession } from '../../session/session.ts';
import { setText, textOf, useWorkspace } from '../../session/workspace.ts';
import { monaco } from './monaco.ts';
import { changeBetween, RawText } from './rawText.ts';

type Model = monaco.editor.ITextModel;

/** The scheme of the workspace's own models. Those of a diff have another. */
export const SCHEME = 'slipway';
const MAX_SNAPSHOTS = 200;

/** Keeps one file and its model in step. The store's text is the truth. */
class Binding {
  readonly path: string;
  readonly model: Model;
  text: RawText;
  private following = false;
  /** Exact earlier texts of a file with mixed line ends, by the model's version, for undo. */
  private readonly snapshots = new Map<number, RawText>();

  constructor(path: string, raw: string) {
    this.path = path;
    this.text = new RawText(raw);
    // Monaco allows one model for each address, and two workspaces may have the same paths.
    this.model = monaco.editor.createModel(
      this.text.modelText,
      'yaml',
      monaco.Uri.from({ scheme: SCHEME, path: `/${path}`, query: String(currentSession().id) }),
    );
    this.model.setEOL(monaco.editor.EndOfLineSequence.LF);
    this.model.updateOptions({
      tabSize: 2,
      indentSize: 2,
      insertSpaces: true,
      bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
    });
    this.model.onDidChangeContent((event) => this.onEdit(event));
    this.remember();
  }

  /** Brings the model up to text that was written elsewhere, as one undo step. */
  follow(raw: string): void {
    if (raw === this.text.raw) return;
    const before = this.model.getValue();
    this.text = new RawText(raw);
    const { rangeOffset, rangeLength, text } = changeBetween(before, this.text.modelText);
    const range = monaco.Range.fromPositions(
      this.model.getPositionAt(rangeOffset),
      this.model.getPositionAt(rangeOffset + rangeLength),
    );
    this.following = true;
    this.model.pushStackElement();
    this.model.pushEditOperations(null, [{ range, text }], () => null);
    this.model.pushStackElement();
    this.following = false;
    this.remember();
  }

  /** Takes the text of another document of the same name. No undo leads back to the old one. */
  replace(raw: string): void {
    if (raw === this.text.raw) return;
    this.text = new RawText(raw);
    this.snapshots.clear();
    this.following = true;
    this.model.setValue(this.text.modelText);
    this.model.setEOL(monaco.editor.EndOfLineSequence.LF);
    this.following = false;
    this.remember();
  }

  private onEdit({ changes, isUndoing, isRedoing, isFlush }: monaco.editor.IModelContentChangedEvent): void {
    if (this.following) return;
    const isStep = isUndoing || isRedoing;
    const snapshot = isStep ? this.snapshots.get(this.model.getAlternativeVersionId()) : undefined;
    this.text = snapshot ?? this.text.edited(changes);
    if (isFlush || this.text.modelLength !== this.model.getValueLength())
      this.text = new RawText(this.model.getValue(), 0);
    this.remember();
    if (!(isStep && followStep(this.path, this.text.raw))) setText(this.path, this.text.raw);
  }

  private remember(): void {
    if (!this.text.hasMixedEnds) return;
    this.snapshots.set(this.model.getAlternativeVersionId(), this.text);
    const [oldest] = this.snapshots.keys();
    if (oldest !== undefined && this.snapshots.size > MAX_SNAPSHOTS) this.snapshots.delete(oldest);
  }
}

const bindings = sessionValue(() => new Map<string, Binding>());

useSession.subscribe((_session, closed) => {
  for (const { model } of bindings(closed).values()) model.dispose();
});

useWorkspace.subscribe(({ files, revision }) => {
  const replaced = revision === useAnalysis.getState().freshFrom;
  for (const [path, binding] of bindings()) {
    const raw = textOf(files, path);
    if (raw === undefined) {
      bindings().delete(path);
      binding.model.dispose();
    } else if (replaced) binding.replace(raw);
    else binding.follow(raw);
  }
});

/** A file's model, made when it is first needed. Null if there is no such file. */
export function modelFor(path: string): Model | null {
  const raw = textOf(useWorkspace.getState().files, path);
  if (raw === undefined) return null;
  const binding = bindings().get(path) ?? new Binding(path, raw);
  bindings().set(path, binding);
  return binding.model;
}

function bindingOf(model: Model): Binding | undefined {
  const binding = bindings().get(model.uri.path.slice(1));
  return binding?.model === model ? binding : undefined;
}

/** Null for a model that is no file of the workspace, such as a side of a diff. */
export function fileOf(model: Model): string | null {
  return bindingOf(model)?.path ?? null;
}

/** A position as the core counts it. Never use `model.getOffsetAt`: it ignores carriage returns and the mark. */
export function locate(model: Model, position: monaco.IPosition): { file: string; offset: number } | null {
  const binding = bindingOf(model);
  return binding ? { file: binding.path, offset: binding.text.toRaw(model.getOffsetAt(position)) } : null;
}

/** The editor's position for one of the core's offsets into the model's file. */
export function positionAt(model: Model, offset: number): monaco.Position {
  return model.getPositionAt(bindingOf(model)?.text.toModel(offset) ?? offset);
}

export function rangeAt(model: Model, { start, end }: Pick<FileRange, 'start' | 'end'>): monaco.Range {
  return monaco.Range.fromPositions(positionAt(model, start), positionAt(model, end));
}
