import './storage.css';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { dismissNotice, useNotices } from '../../session/storage/notices.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Message } from '../../ui/Message.tsx';
import { SeverityIcon } from '../../ui/SeverityIcon.tsx';

export function NoticeBar(): ReactNode {
  const notices = useNotices((state) => state.notices);
  if (notices.length === 0) return null;
  return (
    <section className="notices" aria-label="Notices">
      {notices.map(({ topic, tone, title, message, actions }) => (
        <div key={topic} role="alert" className={`notice notice-${tone}`}>
          <SeverityIcon tone={tone} />
          <div className="row grow">
            <p>
              <strong>{title}</strong> <Message text={message} />
            </p>
            {actions?.map(({ label, run }) => (
              <Button key={label} size="small" onClick={run}>
                {label}
              </Button>
            ))}
          </div>
          <IconButton icon={X} size="small" label="Dismiss this notice" onClick={() => dismissNotice(topic)} />
        </div>
      ))}
    </section>
  );
}
