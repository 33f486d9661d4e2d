import { create } from 'zustand';

/** Something about the user's work that stays on screen until it is dealt with. */
export interface Notice {
  /** A new notice replaces the one on the same topic. */
  topic: 'store' | 'tabs' | 'unreadable' | 'received' | 'release' | 'replaced';
  tone: 'info' | 'warning' | 'error';
  title: string;
  message: string;
  actions?: { label: string; run: () => void }[];
}

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

export function dismissNotice(...topics: Notice['topic'][]): void {
  const { notices } = useNotices.getState();
  const rest = notices.filter(({ topic }) => !topics.includes(topic));
  if (rest.length < notices.length) useNotices.setState({ notices: rest });
}

export function notify(notice: Notice): void {
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter(({ topic }) => topic !== notice.topic), notice],
  }));
}
