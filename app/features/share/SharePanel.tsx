import { plural } from '@slipway/core/view';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Message } from '../../ui/Message.tsx';
import { SeverityIcon } from '../../ui/SeverityIcon.tsx';
import { Checkbox } from '../../ui/Switch.tsx';
import { CHAT_CHARACTERS, contentsOf, describeAltered, describeUnread, MAX_LISTED, secretsOf } from './describe.ts';
import type { Extras } from './outgoing.ts';
import type { Shared } from './ShareButton.tsx';
import { downloadArchive } from './transfer.ts';

const isLoopback = (): boolean => ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

function Heading({ link, copied }: { link: string | null; copied: boolean }): ReactNode {
  const outcome = copied ? 'Link copied' : 'The link could not be copied';
  return (
    <div className="row">
      <SeverityIcon tone={copied ? 'ok' : 'warning'} />
      <h2>{link ? outcome : 'Too large for a link'}</h2>
      {link && <span className="caption push">{plural(link.length, 'character')}</span>}
    </div>
  );
}

function Omissions({ lines }: { lines: readonly string[] }): ReactNode {
  const [all, setAll] = useState(false);
  return (
    <>
      <ul className="bullets">
        {(all ? lines : lines.slice(0, MAX_LISTED)).map((line) => (
          <li key={line}>
            <Message text={line} />
          </li>
        ))}
      </ul>
      {lines.length > MAX_LISTED && (
        <Button size="small" variant="link" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? 'Show fewer' : `Show ${lines.length - MAX_LISTED} more`}
        </Button>
      )}
    </>
  );
}

interface Props {
  shared: Shared;
  onShare: (extras: Extras) => void;
}

export default function SharePanel({ shared, onShare }: Props): ReactNode {
  if ('error' in shared) {
    const retry = <Button onClick={() => onShare({})}>Try again</Button>;
    return (
      <Callout tone="error" title="No link was made" actions={retry}>
        {`The files could not be checked for credentials. ${shared.error} The workspace menu can still export them.`}
      </Callout>
    );
  }
  const { outgoing, copied, extras } = shared;
  const { link, workspace, unread, altered } = outgoing;
  const { secrets: includeSecrets = false, unreadFiles = false } = extras;
  const secrets = secretsOf(outgoing.found);
  const needsFile = link === null || link.length > CHAT_CHARACTERS;
  return (
    <>
      <Heading link={link} copied={copied} />
      <p className="muted">
        {link ? contentsOf(workspace) : 'Send it as a file, which Slipway opens in the same way.'}
      </p>
      {link && !copied && (
        <TextField
          readOnly
          mono
          label="Link"
          hint="Copy it from here."
          value={link}
          onFocus={({ target }) => target.select()}
        />
      )}
      {link && needsFile && (
        <Callout tone="warning" title="Too long for some chat tools">
          {`They may cut a link off past ${plural(CHAT_CHARACTERS, 'character')}. Send it as a file instead.`}
        </Callout>
      )}
      <div className="row">
        {link && <CopyButton text={link} label={copied ? 'Copy again' : 'Copy link'} />}
        <Button
          size="small"
          variant={needsFile ? 'primary' : 'default'}
          icon={Download}
          onClick={() => downloadArchive(workspace)}
        >
          Download as a file
        </Button>
      </div>
      {unread.length > 0 && (
        <Callout
          title={unreadFiles ? 'All files are included' : 'Only the files that the environments read'}
          actions={
            <Checkbox
              label="Include all files"
              checked={unreadFiles}
              onChange={(is) => onShare({ ...extras, unreadFiles: is })}
            />
          }
        >
          {describeUnread(unread, unreadFiles)}
        </Callout>
      )}
      {secrets.length > 0 && (
        <Callout
          tone={includeSecrets ? 'warning' : 'info'}
          title={includeSecrets ? 'Secret values are included' : 'Secret values were left out'}
          actions={
            <Checkbox
              label="Include Secret values"
              checked={includeSecrets}
              onChange={(is) => onShare({ ...extras, secrets: is })}
            />
          }
        >
          <Omissions lines={secrets} />
        </Callout>
      )}
      {altered.length > 0 && (
        <Callout tone="warning" title="The reader’s previews will differ">
          {describeAltered(altered)}
        </Callout>
      )}
      {!includeSecrets && (
        <p className="caption">
          {secrets.length === 0 && 'No credentials were found. '}Detection is not complete: look over the files and
          notes before you send them.
        </p>
      )}
      {link && isLoopback() && (
        <p className="caption">
          This address is on your own machine. Others paste the link into “Open a link” in their Slipway’s workspace
          menu.
        </p>
      )}
    </>
  );
}
