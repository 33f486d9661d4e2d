import './onboard.css';
import {
  type ApplicationRole,
  type ClientSettings,
  type Cluster,
  itemKey,
  itemRef,
  type Listener,
} from '@slipway/core/view';
import { type ReactNode, useRef, useState } from 'react';
import { useQueryState } from '../../../../session/analysis/useQuery.ts';
import { Button } from '../../../../ui/Button.tsx';
import { Callout } from '../../../../ui/Callout.tsx';
import { TextField } from '../../../../ui/Field.tsx';
import { type Option, Select } from '../../../../ui/Select.tsx';
import { Consequences } from '../../../../widgets/Consequences.tsx';
import { RewriteDialog } from '../../../../widgets/RewriteDialog.tsx';
import { useAccessView } from '../store.ts';
import { ClientsDialog } from './ClientsDialog.tsx';
import { endOnboarding } from './store.ts';

const ROLES: readonly Option<ApplicationRole>[] = [
  { value: 'producer', label: 'Producer' },
  { value: 'transactional-producer', label: 'Transactional producer' },
  { value: 'consumer', label: 'Consumer' },
];

const ROLE_HINTS: Readonly<Record<ApplicationRole, string>> = {
  producer: 'Writes the topic, idempotently too.',
  'transactional-producer': 'Writes the topic under a transactional ID.',
  consumer: 'Reads the topic in a group.',
};

const START = { application: 'my-app', topic: 'my-topic' };
const EMPTY = { application: '', topic: '', partitions: '', replicas: '', group: '', transactionalId: '' };

const listenerLabel = ({ name, detail }: Listener): string =>
  `${name} (${detail.authentication ?? 'no authentication'})`;

const clusterLabel = ({ namespace, name, environment, file }: Cluster): string =>
  `${namespace}/${name} (${environment ?? file})`;

interface FormProps {
  clusters: readonly Cluster[];
  /** The key of the cluster that is chosen at first. */
  start: string;
}

function Form({ clusters, start, onDone }: FormProps & { onDone: (clients: ClientSettings) => void }): ReactNode {
  const [key, setKey] = useState(start);
  const [role, setRole] = useState<ApplicationRole>('producer');
  const [chosen, setListener] = useState('');
  const [texts, setTexts] = useState(EMPTY);
  const isApplied = useRef(false);
  const cluster = clusters.find((one) => itemKey(one) === key) ?? clusters[0];
  const listener = cluster?.listeners.some(({ name }) => name === chosen) ? chosen : '';
  const names = {
    application: texts.application.trim() || START.application,
    topic: texts.topic.trim() || START.topic,
  };
  const form = { ...texts, ...names, role, listener };
  const { result, pending } = useQueryState('onboardApplication', cluster ? { item: itemRef(cluster), form } : null);
  const planned = result && 'rewrite' in result ? result : undefined;
  const { existing, clients } = planned ?? {};
  const defaults = { ...START, ...planned?.defaults };
  const field = (name: keyof typeof EMPTY, label: string, hint: string, disabled = false): ReactNode => (
    <TextField
      mono
      label={label}
      hint={hint}
      error={planned?.errors[name] ?? null}
      value={disabled ? '' : texts[name]}
      placeholder={defaults[name]}
      disabled={disabled}
      onChange={(text) => setTexts({ ...texts, [name]: text })}
    />
  );
  const finish = (): void => {
    if (!clients) return;
    isApplied.current = true;
    if (cluster) useAccessView.setState({ realm: cluster.detail.subject });
    onDone(clients);
  };

  return (
    <RewriteDialog
      title="Onboard an application"
      description="Writes its topic, its user and the fewest ACLs, and then gives its client settings. Empty fields take the value shown in them."
      result={result && 'rewrite' in result ? result.rewrite : result}
      pending={pending}
      onApplied={finish}
      onClose={() => isApplied.current || endOnboarding()}
    >
      <div className="form-grid onboard-form">
        {field(
          'application',
          'Application',
          existing?.user ? 'This user exists, and is extended.' : 'The name of its KafkaUser.',
        )}
        {cluster && clusters.length > 1 && (
          <Select
            label="Cluster"
            hint="The Kafka that it connects to."
            value={itemKey(cluster)}
            options={clusters.map((one) => ({ value: itemKey(one), label: clusterLabel(one) }))}
            onChange={setKey}
          />
        )}
        <Select label="Role" hint={ROLE_HINTS[role]} value={role} options={ROLES} onChange={setRole} />
        <Select
          label="Listener"
          hint="It decides how the user logs in."
          value={listener || (defaults.listener ?? '')}
          options={cluster?.listeners.map((one) => ({ value: one.name, label: listenerLabel(one) })) ?? []}
          onChange={setListener}
        />
        {field('topic', 'Topic', existing?.topic ? 'This topic exists, and is kept.' : 'Its name in Kafka.')}
        {field('partitions', 'Partitions', 'They can only ever be added.')}
        {field(
          'replicas',
          'Replicas',
          existing?.topic ? 'They stay as they are.' : 'At most one for each broker.',
          existing?.topic,
        )}
        {role === 'consumer' && field('group', 'Group', 'Its instances share the partitions.')}
        {role === 'transactional-producer' &&
          field('transactionalId', 'Transactional ID', 'End it with * for an ID for each instance.')}
      </div>
      {planned?.rewrite.ok && planned.rewrite.edits.length === 0 && (
        <Callout
          tone="info"
          actions={
            <Button size="small" disabled={pending} onClick={finish}>
              Show client settings
            </Button>
          }
        >
          The files already give this application all that it needs.
        </Callout>
      )}
      <Consequences problems={planned?.problems ?? []} />
    </RewriteDialog>
  );
}

export default function OnboardDialog(props: FormProps): ReactNode {
  const [clients, setClients] = useState<ClientSettings | null>(null);
  return clients ? <ClientsDialog clients={clients} /> : <Form {...props} onDone={setClients} />;
}
