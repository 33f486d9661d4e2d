import { code } from '../../base/words.ts';
import type { ClusterModel } from '../../domains/kafka/cluster/resolve.ts';
import { freeListenerPorts } from '../../domains/kafka/listeners/checks/cross-listener.ts';
import { NODE_ID, readFormula } from '../../domains/kafka/listeners/formula.ts';
import { fillHost } from '../../domains/kafka/listeners/hosts.ts';
import { type ListenerType, listenersField } from '../../domains/kafka/listeners/spec.ts';
import { hasTemplate, TEMPLATED, type Templated } from '../../domains/kafka/listeners/templated.ts';
import type { Listener } from '../../domains/kafka/listeners/types.ts';
import type { ItemRef } from '../../model/item.ts';
import { type Refusal, type Rewrite, refuse } from '../../model/output.ts';
import type { Problem } from '../../model/problem.ts';
import type { Analysis } from '../../report/analysis.ts';
import { findCluster, NO_CLUSTER } from '../../report/find-cluster.ts';
import { refusing, Transaction } from '../../report/transaction.ts';
import { addComment, appendItems } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import type { Json } from '../../source/tree.ts';
import { newProblems } from '../whatif/problems.ts';

export type ListenerKind = 'gateway-tls' | 'gateway-tcp' | 'ingress' | 'route' | 'loadbalancer' | 'nodeport';

/** Whatever is left out or empty gets a default. */
export interface ListenerForm {
  readonly kind: ListenerKind;
  readonly name?: string | undefined;
  readonly port?: number | undefined;
  /** The name that clients start from. The brokers' names are made from it. */
  readonly host?: string | undefined;
  /** The Gateway's port; with TCP, the bootstrap's, which the brokers' ports follow. */
  readonly gatewayPort?: number | undefined;
  readonly tls?: boolean | undefined;
  readonly authentication?: 'none' | 'tls' | 'scram-sha-512' | undefined;
}

export interface AddedListener {
  rewrite: Rewrite | Refusal;
  /** What the form's empty fields stand for. `host` is empty where the type needs none. */
  defaults: { name: string; port: number; host: string; gatewayPort: number };
  listener: Listener | null;
  /** Those that adding it would bring. */
  problems: Problem[];
}

interface Shape {
  readonly type: ListenerType;
  readonly name: string;
  readonly needsHost: boolean;
  readonly needsTls: boolean;
}

const SHAPES: Readonly<Record<ListenerKind, Shape>> = {
  'gateway-tls': { type: 'cluster-ip', name: 'gateway', needsHost: true, needsTls: true },
  'gateway-tcp': { type: 'cluster-ip', name: 'gateway', needsHost: true, needsTls: false },
  ingress: { type: 'ingress', name: 'ingress', needsHost: true, needsTls: true },
  route: { type: 'route', name: 'route', needsHost: false, needsTls: true },
  loadbalancer: { type: 'loadbalancer', name: 'external', needsHost: false, needsTls: false },
  nodeport: { type: 'nodeport', name: 'nodeport', needsHost: false, needsTls: false },
};

const PLACEHOLDER_HOST = 'kafka.example.com';

function defaultsFor({ tables }: ClusterModel, kind: ListenerKind): AddedListener['defaults'] {
  const specs = tables.map((table) => table.spec);
  const stem = SHAPES[kind].name;
  let name = stem;
  for (let count = 2; specs.some((spec) => spec.name === name); count++) name = `${stem}${count}`;
  const thousands = new Set(tables.flatMap(({ rows }) => rows.map(({ port }) => Math.floor((port.value ?? 0) / 1000))));
  let free = 19;
  while (thousands.has(free)) free++;
  const host = SHAPES[kind].needsHost ? PLACEHOLDER_HOST : '';
  return { name, port: freeListenerPorts(specs)(9094), host, gatewayPort: kind === 'gateway-tcp' ? free * 1000 : 443 };
}

function templatesFor(kind: ListenerKind, host: string, gatewayPort: number): Partial<Record<Templated, string>> {
  // Siblings of the bootstrap name, so that one wildcard record covers them all.
  const each = host.split('.').length > 2 ? host.replace('.', `-${NODE_ID}.`) : `broker-${NODE_ID}.${host}`;
  if (host === '') return {};
  if (kind === 'ingress' || kind === 'route') return { host: each };
  if (kind === 'gateway-tls') return { advertisedHost: each, advertisedPort: String(gatewayPort) };
  if (kind === 'gateway-tcp') return { advertisedHost: host, advertisedPort: `${gatewayPort + 1} + ${NODE_ID}` };
  return { advertisedHost: kind === 'nodeport' ? host : each };
}

/** The templates, or their results for each broker where the release lacks them. */
function addressFields(
  { cluster, facts }: ClusterModel,
  templates: Partial<Record<Templated, string>>,
): Record<string, Json> {
  const given = TEMPLATED.flatMap((key) => (templates[key] === undefined ? [] : { key, template: templates[key] }));
  const spelt = given.filter(({ key }) => !hasTemplate(facts.release, key));
  const formula = readFormula(templates.advertisedPort ?? '');
  const brokers = cluster.nodes
    .filter((node) => node.roles.includes('broker'))
    .map((node) => {
      const outcome = formula(node.id);
      const values = spelt.map(({ key, template }) => [
        key,
        key !== 'advertisedPort' ? fillHost(template, node) : 'port' in outcome ? outcome.port : null,
      ]);
      return { broker: node.id, ...Object.fromEntries(values) };
    });
  const kept = given.filter((item) => !spelt.includes(item)).map(({ key, template }) => [`${key}Template`, template]);
  return { ...Object.fromEntries(kept), ...(spelt.length > 0 && brokers.length > 0 ? { brokers } : {}) };
}

/** Names the placeholder in a comment on the first line that holds it. */
function markPlaceholder(transaction: Transaction, item: ItemRef): void {
  const model = findCluster(transaction.analysis, item);
  const leaves = (field: Field): Field[] =>
    field.isMap || field.isList ? [...field.fields, ...field.items].flatMap(leaves) : [field];
  const added = model && listenersField(model.facts.kafka).items.at(-1);
  const host = added && leaves(added).find(({ string }) => string?.endsWith('.example.com'));
  // Where there is no room for a comment, the rewrite's note says the same.
  if (host) refusing(() => transaction.edit(addComment(host, 'example.com is a placeholder')));
}

export function addListener(
  analysis: Analysis,
  { item, form }: { item: ItemRef; form: ListenerForm },
): AddedListener | Refusal {
  const model = findCluster(analysis, item);
  if (!model) return NO_CLUSTER;
  const { kind, authentication = 'none' } = form;
  const { type, needsTls } = SHAPES[kind];
  const defaults = defaultsFor(model, kind);
  const name = form.name?.trim() || defaults.name;
  const host = form.host?.trim() || defaults.host;
  const tls = needsTls || authentication === 'tls' || (form.tls ?? true);
  const bootstrap: Json | undefined =
    host === ''
      ? undefined
      : type === 'ingress' || type === 'route'
        ? { host }
        : tls
          ? { alternativeNames: [host] }
          : undefined;
  const configuration = {
    ...(bootstrap ? { bootstrap } : {}),
    ...addressFields(model, templatesFor(kind, host, form.gatewayPort ?? defaults.gatewayPort)),
  };
  const listener: Json = {
    name,
    port: form.port ?? defaults.port,
    type,
    tls,
    ...(authentication === 'none' ? {} : { authentication: { type: authentication } }),
    ...(Object.keys(configuration).length > 0 ? { configuration } : {}),
  };

  const placeholder = host !== '' && !form.host?.trim();
  const list = listenersField(model.facts.kafka);
  const edits = appendItems(list, [listener]);
  const transaction = new Transaction(analysis);
  const refusal = refusing(() => transaction.edit(edits));
  if (refusal) {
    const partial = refuse(
      'This fragment has no list of listeners to add to. Paste it under `listeners:`, or paste the whole Kafka.',
    );
    return { rewrite: model.facts.kafka.fragment ? partial : refusal, defaults, listener: null, problems: [] };
  }
  if (placeholder) markPlaceholder(transaction, item);
  const notes = [
    ...(placeholder ? [`${code(host)} is a placeholder. Give the name that your clients will start from.`] : []),
    ...(authentication === 'none' ? ['It has no authentication, so anyone who can reach it can connect.'] : []),
    ...(type === 'cluster-ip' ? ['Its Gateway, routes and client properties are shown next.'] : []),
  ];
  transaction.notes.unshift(...notes);
  return {
    rewrite: transaction.toRewrite(`Add the listener ${code(name)}`),
    defaults,
    listener: findCluster(transaction.analysis, item)?.cluster.listeners.at(-1) ?? null,
    problems: newProblems(analysis.report.problems, transaction.analysis.report.problems),
  };
}
