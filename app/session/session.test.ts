import { expect, test, vi } from 'vitest';
import { currentSession, inThisWorkspace, openSession, Session, sessionStore, workspaceValue } from './session.ts';

test('each session has its own state, and a late write stays in the session that it was meant for', () => {
  const useChoice = sessionStore(() => ({ choice: 'none' }));
  useChoice.setState({ choice: 'first' });
  const first = currentSession();
  openSession(new Session());
  const heard = vi.fn();
  useChoice.subscribe(heard);
  useChoice.of(first).setState({ choice: 'late' });
  expect(useChoice.getState()).toEqual({ choice: 'none' });
  expect(heard).not.toHaveBeenCalled();
  useChoice.setState({ choice: 'second' });
  expect(heard.mock.calls).toEqual([[{ choice: 'second' }, { choice: 'none' }]]);
});

test('no subscriber sees one store of the old session beside one of the new', () => {
  const [useA, useB] = [sessionStore(() => 0), sessionStore(() => 0)];
  useA.setState(1);
  useB.setState(1);
  const seen = [];
  for (const store of [useA, useB]) store.subscribe(() => seen.push([useA.getState(), useB.getState()].join()));
  openSession(new Session());
  expect(seen).toEqual(['0,0', '0,0']);
});

test('a store carries over only what it asks for', () => {
  const usePane = sessionStore((previous) => ({ open: previous?.open ?? false, dialog: null }));
  usePane.setState({ open: true, dialog: 'diff' });
  openSession(new Session());
  expect(usePane.getState()).toEqual({ open: true, dialog: null });
});

test('a later action goes back to its workspace, and never runs in another', async () => {
  const drafts = workspaceValue(() => []);
  const inherited = new Map();
  let exists = true;
  const reopen = async () => {
    if (exists) openSession(new Session(reopen, inherited));
    return exists;
  };
  await reopen();
  drafts().push('before');
  const gone = vi.fn();
  const later = inThisWorkspace(() => void drafts().push('later'), gone);
  openSession(new Session());
  await later();
  expect(drafts()).toEqual(['before', 'later']);

  openSession(new Session());
  exists = false;
  await later();
  expect(drafts()).toEqual([]);
  expect(gone).toHaveBeenCalledOnce();
});
