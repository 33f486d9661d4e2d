/** The repository that the command runs in, and the two of its states that `--git` names. */
import { code } from '@slipway/core/view';
import { Failure } from '../failure.ts';
import { askGit, gitLine } from './run.ts';

export interface Repository {
  /** The top of the working tree. In a bare repository, the working folder stands for it. */
  readonly top: string;
  readonly hasWorkingTree: boolean;
  readonly isShallow: boolean;
}

export type State = { readonly label: string } & (
  | { readonly kind: 'revision'; readonly id: string }
  | { readonly kind: 'empty' | 'working tree' }
);

export function findRepository(): Repository {
  const { ok, output, complaint } = askGit(['rev-parse', '--is-inside-work-tree', '--is-shallow-repository']);
  if (!ok) {
    throw new Failure(
      complaint.startsWith('not a git repository')
        ? 'this folder is in no git repository. Run --git inside a clone, or compare two folders without it.'
        : `git cannot open this repository: ${complaint}`,
    );
  }
  const [hasWorkingTree = false, isShallow = false] = String(output)
    .split(/\s+/)
    .map((word) => word === 'true');
  const top = hasWorkingTree ? gitLine(['rev-parse', '--show-toplevel']) : undefined;
  return { top: top ?? process.cwd(), hasWorkingTree, isShallow };
}

const DEEPEN = 'Run `git fetch --unshallow`, or set `fetch-depth: 0` in GitHub Actions or `GIT_DEPTH: 0` in GitLab CI.';

/** In two steps, since a suffix would become part of a name such as `:/fix typo`. */
function idOf(name: string, type: 'commit' | 'tree'): string | undefined {
  const id = gitLine(['rev-parse', '--verify', '--quiet', name]);
  return id && gitLine(['rev-parse', '--verify', '--quiet', `${id}^{${type}}`]);
}

/** The parent of a first commit, `HEAD` before one, and the zeros that CI services give for a new branch. */
function isBeforeHistory(name: string, { isShallow }: Repository): boolean {
  if (/^0{40}(?:0{24})?$/.test(name)) return true;
  if (name === 'HEAD') return gitLine(['symbolic-ref', '--quiet', 'HEAD']) !== undefined;
  const [, child] = /^(.+)[~^]1?$/.exec(name) ?? [];
  const id = child && !isShallow && idOf(child, 'commit');
  return Boolean(id) && gitLine(['rev-list', '--parents', '-n1', `${id}`, '--']) === id;
}

function unknownRevision(name: string, { isShallow }: Repository): Failure {
  const remote = `origin/${name}`;
  if (idOf(remote, 'commit')) return new Failure(`git knows no revision ${code(name)}. Did you mean ${code(remote)}?`);
  return new Failure(
    isShallow
      ? `git knows no revision ${code(name)}, and this clone is shallow, so it may not have been fetched. ${DEEPEN}`
      : `git knows no revision ${code(name)}. Check its spelling, or fetch it first.`,
  );
}

function stateOf(name: string, repository: Repository): State {
  const label = name.replace(/^([0-9a-f]{12})[0-9a-f]{28,}/, '$1');
  const id = idOf(name, 'commit') ?? idOf(name, 'tree');
  if (id) return { kind: 'revision', id, label };
  if (isBeforeHistory(name, repository)) return { kind: 'empty', label };
  throw unknownRevision(name, repository);
}

function mergeBaseOf(before: State, after: State, { isShallow }: Repository): State {
  if (before.kind !== 'revision' || after.kind !== 'revision') return before;
  const id = gitLine(['merge-base', before.id, after.id]);
  if (id) return { ...before, id, label: id === before.id ? before.label : `${before.label} at ${id.slice(0, 7)}` };
  const pair = `${code(before.label)} and ${code(after.label)}`;
  throw new Failure(
    isShallow
      ? `this clone is shallow, and lacks the commit where ${pair} part. ${DEEPEN}`
      : `${pair} have no commit in common. Use two dots to compare them as they are.`,
  );
}

/** It reads a range as `git diff` does. */
export function statesOf(range: string, repository: Repository): [before: State, after: State] {
  const [, first = '', dots, second = ''] = /^(.*?)(?:(\.\.\.?)(.*))?$/s.exec(range) ?? [];
  if (first + second === '' || first.startsWith('-') || /^[-.^]|\.\./.test(second) || first.startsWith('^'))
    throw new Failure(`--git is ${code(range)}. Give \`main...HEAD\`, \`A..B\`, or one revision.`);
  const before = stateOf(first || 'HEAD', repository);
  if (dots) {
    const after = stateOf(second || 'HEAD', repository);
    return [dots === '...' ? mergeBaseOf(before, after, repository) : before, after];
  }
  if (repository.hasWorkingTree) return [before, { kind: 'working tree', label: 'working tree' }];
  throw new Failure(
    `there is no working tree here to compare with ${code(range)}. Give two revisions, as in \`A..B\`.`,
  );
}
