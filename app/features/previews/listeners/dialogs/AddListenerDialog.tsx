import { type Cluster, itemRef, type ListenerForm, type ListenerKind } from '@slipway/core/view';
import { type ReactNode, useState } from 'react';
import { useQueryState } from '../../../../session/analysis/useQuery.ts';
import { Card } from '../../../../ui/Card.tsx';
import { TextField } from '../../../../ui/Field.tsx';
import { type Option, Select } from '../../../../ui/Select.tsx';
import { StaleContext } from '../../../../ui/stale.ts';
import { Consequences } from '../../../../widgets/Consequences.tsx';
import { RewriteDialog } from '../../../../widgets/RewriteDialog.tsx';
import { AddressTable } from '../AddressTable.tsx';
import { resetChoices } from '../generate/choices.ts';
import { endJob, openListener } from '../jobs.ts';

const KINDS: readonly Option<ListenerKind>[] = [
  { value: 'gateway-tls', label: 'Gateway, TLS routes' },
  { value: 'gateway-tcp', label: 'Gateway, TCP routes' },
  { value: 'ingress', label: 'Ingress' },
  { value: 'route', label: 'OpenShift route' },
  { value: 'loadbalancer', label: 'Load balancer' },
  { value: 'nodeport', label: 'Node port' },
];

const HINTS: Readonly<Record<ListenerKind, string>> = {
  'gateway-tls': 'One port, and a host for each broker.',
  'gateway-tcp': 'One host, and a port for each broker.',
  ingress: 'The controller needs TLS passthrough.',
  route: 'Only OpenShift has Routes.',
  loadbalancer: 'One load balancer for each broker.',
  nodeport: 'Clients must reach the nodes.',
};

const SECURITY = {
  tls: { label: 'TLS, no authentication', tls: true, authentication: 'none' },
  scram: { label: 'TLS and SCRAM-SHA-512', tls: true, authentication: 'scram-sha-512' },
  mutual: { label: 'Mutual TLS', tls: true, authentication: 'tls' },
  plain: { label: 'None', tls: false, authentication: 'none' },
} as const;

type Security = keyof typeof SECURITY;

const numberIn = (text: string): number | undefined => (/^\d{1,9}$/.test(text.trim()) ? Number(text) : undefined);

const portError = (text: string): string | null =>
  text.trim() === '' || ((numberIn(text) ?? 0) >= 1 && (numberIn(text) ?? 0) <= 65_535)
    ? null
    : 'Give a port from 1 to 65535.';

export function AddListenerDialog({ cluster }: { cluster: Cluster }): ReactNode {
  const [kind, setKind] = useState<ListenerKind>('gateway-tls');
  const [chosen, setSecurity] = useState<Security>('scram');
  const [texts, setTexts] = useState({ name: '', port: '', host: '', brokerHosts: '', gatewayPort: '' });
  const needsTls = kind === 'gateway-tls' || kind === 'ingress' || kind === 'route';
  const security = needsTls && chosen === 'plain' ? 'tls' : chosen;
  const { tls, authentication } = SECURITY[security];
  const form: ListenerForm = {
    kind,
    tls,
    authentication,
    name: texts.name,
    host: texts.host,
    brokerHosts: texts.brokerHosts,
    port: numberIn(texts.port),
    gatewayPort: numberIn(texts.gatewayPort),
  };
  const { result, pending } = useQueryState('addListener', { item: itemRef(cluster), form });
  const added = result && 'rewrite' in result ? result : undefined;
  const gateway = kind.startsWith('gateway');
  const errors = {
    name: null,
    host: null,
    brokerHosts: null,
    port: portError(texts.port),
    gatewayPort: gateway ? portError(texts.gatewayPort) : null,
  };
  const field = (key: keyof typeof texts, label: string, hint: string): ReactNode => (
    <TextField
      mono
      label={label}
      hint={hint}
      error={errors[key]}
      value={texts[key]}
      placeholder={String(added?.defaults[key] ?? '')}
      onChange={(text) => setTexts({ ...texts, [key]: text })}
    />
  );
  const showAdded = (): void => {
    if (!added?.listener) return;
    const { subject } = added.listener.detail;
    resetChoices(subject, added.choices);
    openListener(subject, gateway ? 'generate' : 'addresses');
  };

  return (
    <RewriteDialog
      title="Add a listener"
      description="Empty fields take the value shown in them. Nothing changes until you apply."
      result={result && 'rewrite' in result ? result.rewrite : result}
      pending={pending || Boolean(errors.port ?? errors.gatewayPort)}
      onApplied={showAdded}
      onClose={endJob}
    >
      <div className="form-grid listener-form">
        <Select label="Exposed through" hint={HINTS[kind]} value={kind} options={KINDS} onChange={setKind} />
        {field(
          'host',
          'Bootstrap host',
          added?.defaults.host === '' ? 'Optional: a DNS name of your own.' : 'The name that clients start from.',
        )}
        {added?.defaults.brokerHosts && field('brokerHosts', 'Broker hosts', 'A template, with {nodeId}.')}
        {gateway &&
          field(
            'gatewayPort',
            'Gateway port',
            kind === 'gateway-tcp' ? 'The bootstrap’s. The brokers’ follow it.' : 'The port that clients connect to.',
          )}
        {field('name', 'Listener name', 'Up to 11 lower-case letters and digits.')}
        {field('port', 'Listener port', 'Where the brokers listen: 9092 or above.')}
        <Select<Security>
          label="Security"
          value={security}
          options={Object.entries(SECURITY).map(([value, { label }]) => ({
            value: value as Security,
            label,
            disabled: needsTls && value === 'plain',
          }))}
          onChange={setSecurity}
        />
      </div>
      {added?.listener && (
        <StaleContext value>
          <Card flush>
            <AddressTable trial nodes={cluster.nodes} listener={added.listener} />
          </Card>
        </StaleContext>
      )}
      <Consequences problems={added?.problems ?? []} />
    </RewriteDialog>
  );
}
