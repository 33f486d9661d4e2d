import type { ClientSettings } from '@slipway/core/view';
import { type ReactNode, useState } from 'react';
import { Button } from '../../../../ui/Button.tsx';
import { Dialog } from '../../../../ui/Dialog.tsx';
import { Segmented } from '../../../../ui/Segmented.tsx';
import { GeneratedPanel } from '../../../../widgets/GeneratedPanel.tsx';
import { endOnboarding } from './store.ts';

const LIBRARIES = [
  { value: 'java', label: 'Java' },
  { value: 'librdkafka', label: 'librdkafka' },
] as const;

export function ClientsDialog({ clients }: { clients: ClientSettings }): ReactNode {
  const [library, setLibrary] = useState<keyof ClientSettings>('java');
  return (
    <Dialog
      title="Client settings"
      description="They hold no credential. Once the files are deployed, the commands in them read it from its Secret."
      size="large"
      onClose={endOnboarding}
      footer={
        <Button variant="primary" onClick={endOnboarding}>
          Done
        </Button>
      }
    >
      <div className="row">
        <Segmented label="Client library" value={library} options={LIBRARIES} onChange={setLibrary} />
      </div>
      <GeneratedPanel result={clients[library]} />
    </Dialog>
  );
}
