/**
 * A session holds all the state of one open workspace. Opening a workspace makes a new one, so nothing has to be reset.
 * Modules declare their part of it with `sessionStore`, `sessionValue` or `workspaceValue`.
 */
import { create, createStore, type StoreApi, useStore } from 'zustand';

let lastId = 0;

export class Session {
  readonly id = ++lastId;
  /** What `sessionStore` and `sessionValue` have made for this session. */
  readonly values = new Map<object, unknown>();
  /** What `workspaceValue` has made. The next session of the same workspace inherits it. */
  readonly inherited: Map<object, unknown>;
  /** Makes this session's workspace the open one again, in a new session. False if that cannot be done. */
  readonly reopen: () => Promise<boolean>;

  constructor(reopen: () => Promise<boolean> = async () => false, inherited = new Map<object, unknown>()) {
    this.reopen = reopen;
    this.inherited = inherited;
  }

  get isOpen(): boolean {
    return this === currentSession();
  }
}

/** Stands in until storage has answered. What is begun in it goes on in the first workspace that opens. */
export const STARTUP_SESSION = new Session(async () => true);

export const useSession = create<Session>(() => STARTUP_SESSION);

export const currentSession = (): Session => useSession.getState();

/** Every store changes over at once, before any subscriber hears of it. */
export const openSession = (session: Session): void => useSession.setState(session, true);

/**
 * Ties an action that runs later, such as Undo or the end of a read, to the workspace that is open now. If another is
 * open by then, this one is opened again first. If it has been deleted, `otherwise` runs.
 */
export function inThisWorkspace<Args extends unknown[]>(
  action: (...args: Args) => void | Promise<void>,
  otherwise: () => void = () => {},
): (...args: Args) => Promise<void> {
  const session = currentSession();
  return async (...args) => (session.isOpen || (await session.reopen()) ? action(...args) : otherwise());
}

function slot<Value>(values: Map<object, unknown>, make: () => Value): Value {
  if (!values.has(make)) values.set(make, make());
  return values.get(make) as Value;
}

/** Declares a value that each session has its own of. Call the result to get the open session's. */
export function sessionValue<Value>(make: () => Value): (session?: Session) => Value {
  const key = (): Value => make();
  return (session = currentSession()) => slot(session.values, key);
}

/** As `sessionValue`, for what the user would miss after a visit to another workspace. It lasts as long as the tab. */
export function workspaceValue<Value>(make: () => Value): () => Value {
  const key = (): Value => make();
  return () => slot(currentSession().inherited, key);
}

/** Used like a Zustand store, and always stands for the open session's. Subscribers hear of a change of session too. */
export interface SessionStore<State> extends StoreApi<State> {
  (): State;
  <Slice>(selector: (state: State) => Slice): Slice;
  /** One session's own store. Work that awaits something writes here, since another session may be open by then. */
  of(session: Session): StoreApi<State>;
}

/**
 * Declares state that each session has its own of, at the top level of a module. `initial` gets the state of the
 * session before, for the few things that belong to the window, such as which panes are open.
 */
export function sessionStore<State>(initial: (previous?: State) => State): SessionStore<State> {
  const listeners = new Set<(state: State, previous: State) => void>();
  let latest: StoreApi<State> | undefined;
  const of: (session?: Session) => StoreApi<State> = sessionValue(() => {
    const store = createStore(() => initial(latest?.getState()));
    store.subscribe((state, previous) => store === of() && emit(state, previous));
    latest = store;
    return store;
  });
  const emit = (state: State, previous: State): void => {
    for (const listener of listeners) listener(state, previous);
  };
  useSession.subscribe((session, closed) => {
    const previous = of(closed).getState();
    latest = of(session);
    emit(latest.getState(), previous);
  });

  const api: StoreApi<State> = {
    getState: () => of().getState(),
    getInitialState: () => of().getInitialState(),
    setState: (...args: unknown[]) => Reflect.apply(of().setState, undefined, args),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
  const useSlice = (selector: (state: State) => unknown = (state) => state): unknown => useStore(api, selector);
  return Object.assign(useSlice, api, { of }) as SessionStore<State>;
}
