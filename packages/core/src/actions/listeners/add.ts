import { freeName } from '../../base/names.ts';
import { code } from '../../base/words.ts';
import type { ClusterModel } from '../../domains/kafka/cluster/resolve.ts';
import { freeListenerPorts } from '../../domains/kafka/listeners/checks/cross-listener.ts';
import { NODE_ID, readFormula } from '../../domains/kafka/listeners/formula.ts';
import { fillHost, hostKey } from '../../domains/kafka/listeners/hosts.ts';
import {
  hasTemplate,
  type ListenerType,
  listenersField,
  TEMPLATED,
  type Templated,
} from '../../domains/kafka/listeners/spec.ts';
import type { Listener } from '../../domains/kafka/listeners/types.ts';
import { isIpAddress } from '../../domains/routes/hosts.ts';
import type { ItemRef } from '../../model/item.ts';
import { type Refusal, type Rewrite, refuse } from '../../model/output.ts';
import type { Problem } from '../../model/problem.ts';
import type { Analysis } from '../../report/analysis.ts';
import { findCluster, NO_CLUSTER } from '../../report/find-cluster.ts';
import { refusing, Transaction } from '../../report/transaction.ts';
import { addComment, appendItems } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import type { Json } from '../../source/tree.ts';
import { newProblems } from '../whatif/problems.ts';
import { bootstrapHostError, brokerHostsError, brokerHostsFor } from './hosts.ts';
import { tcpComment } from './tcp-comment.ts';

export type ListenerKind = 'gateway-tls' | 'gateway-tcp' | 'ingress' | 'route' | 'loadbalancer' | 'nodeport';

/** Whatever is left out or empty gets a default. */
export interface ListenerForm {
  readonly kind: ListenerKind;
  readonly name?: string | undefined;
  readonly port?: number | undefined;
  /** The name that clients start from. The brokers' names are made from it. */
  readonly host?: string | undefined;
  /** A template for the brokers' names, where each has its own. */
  readonly brokerHosts?: string | undefined;
  /** The Gateway's port; with TCP, the bootstrap's, which the brokers' ports follow. */
  readonly gatewayPort?: number | undefined;
  readonly tls?: boolean | undefined;
  readonly authentication?: 'none' | 'tls' | 'scram-sha-512' | undefined;
}

export interface AddedListener {
  rewrite: Rewrite | Refusal;
  /** What the form's empty fields stand for. `host` and `brokerHosts` are empty where the type needs none. */
  defaults: { name: string; port: number; host: string; brokerHosts: string; gatewayPort: number };
  /** What the form chose for the recipes, where the files could not record it. */
  choices: { recipe?: 'tcp-routes'; bootstrapPort?: number };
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

function typedHost(form: ListenerForm): string {
  const host = form.host?.trim() ?? '';
  return hasPlaceholder(host) ? host : hostKey(host);
}

function defaultsFor({ tables }: ClusterModel, form: ListenerForm): AddedListener['defaults'] {
  const { kind } = form;
  const specs = tables.map((table) => table.spec);
  const name = freeName(SHAPES[kind].name, (candidate) => specs.some((spec) => spec.name === candidate), '');
  const thousands = new Set(tables.flatMap(({ rows }) => rows.map(({ port }) => Math.floor((port.value ?? 0) / 1000))));
  let free = 19;
  while (thousands.has(free)) free++;
  const host = SHAPES[kind].needsHost ? PLACEHOLDER_HOST : '';
  const start = typedHost(form) || host;
  const hostEach = kind !== 'gateway-tcp' && kind !== 'nodeport' && start !== '' && !isIpAddress(start);
  return {
    name,
    port: freeListenerPorts(specs)(9094),
    host,
    brokerHosts: hostEach ? brokerHostsFor(start) : '',
    gatewayPort: kind === 'gateway-tcp' ? free * 1000 : 443,
  };
}

function templatesFor(
  kind: ListenerKind,
  host: string,
  brokerHosts: string,
  gatewayPort: number,
): Partial<Record<Templated, string>> {
  if (kind === 'gateway-tcp') return { advertisedHost: host, advertisedPort: `${gatewayPort + 1} + ${NODE_ID}` };
  if (kind === 'nodeport') return host === '' ? {} : { advertisedHost: host };
  if (brokerHosts === '') return {};
  if (kind === 'ingress' || kind === 'route') return { host: brokerHosts };
  return { advertisedHost: brokerHosts, ...(kind === 'gateway-tls' && { advertisedPort: String(gatewayPort) }) };
}

function bootstrapFor(type: ListenerType, host: string, tls: boolean): Record<string, Json> {
  if (host === '') return {};
  if (type === 'ingress' || type === 'route') return { host };
  return {
    ...(type === 'loadbalancer' && isIpAddress(host) && { loadBalancerIP: host }),
    ...(tls && { alternativeNames: [host] }),
  };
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

const leavesOf = (field: Field): Field[] =>
  field.isMap || field.isList ? [...field.fields, ...field.items].flatMap(leavesOf) : [field];

/** Comments on the first value of the new listener that passes `test`. False where its line has no room for that. */
function comment(transaction: Transaction, item: ItemRef, test: (field: Field) => boolean, text: string): boolean {
  const model = findCluster(transaction.analysis, item);
  const added = model && listenersField(model.facts.kafka).items.at(-1);
  const field = added && leavesOf(added).find(test);
  return field !== undefined && !refusing(() => transaction.edit(addComment(field, text)));
}

export function addListener(
  analysis: Analysis,
  { item, form }: { item: ItemRef; form: ListenerForm },
): AddedListener | Refusal {
  const model = findCluster(analysis, item);
  if (!model) return NO_CLUSTER;
  const { kind, authentication = 'none' } = form;
  const { type, needsTls } = SHAPES[kind];
  const defaults = defaultsFor(model, form);
  const refused = (rewrite: Refusal): AddedListener => ({
    rewrite,
    defaults,
    choices: {},
    listener: null,
    problems: [],
  });
  const name = form.name?.trim() || defaults.name;
  const host = typedHost(form) || defaults.host;
  const typedHosts = defaults.brokerHosts && form.brokerHosts?.trim();
  const error = bootstrapHostError(host, needsTls) ?? (typedHosts ? brokerHostsError(typedHosts) : undefined);
  if (error) return refused(refuse(error));

  const gatewayPort = form.gatewayPort ?? defaults.gatewayPort;
  const tls = needsTls || authentication === 'tls' || (form.tls ?? true);
  const bootstrap = bootstrapFor(type, host, tls);
  const configuration = {
    ...(Object.keys(bootstrap).length > 0 && { bootstrap }),
    ...addressFields(model, templatesFor(kind, host, typedHosts || defaults.brokerHosts, gatewayPort)),
  };
  const listener: Json = {
    name,
    port: form.port ?? defaults.port,
    type,
    tls,
    ...(authentication === 'none' ? {} : { authentication: { type: authentication } }),
    ...(Object.keys(configuration).length > 0 ? { configuration } : {}),
  };

  const placeholder = host !== '' && !typedHost(form);
  const list = listenersField(model.facts.kafka);
  const edits = appendItems(list, [listener]);
  const transaction = new Transaction(analysis);
  const refusal = refusing(() => transaction.edit(edits));
  if (refusal) {
    const partial = refuse(
      'This fragment has no list of listeners to add to. Paste it under `listeners:`, or paste the whole Kafka.',
    );
    return refused(model.facts.kafka.fragment ? partial : refusal);
  }
  const isPlaceholder = ({ string }: Field): boolean => string?.endsWith('.example.com') === true;
  if (placeholder) comment(transaction, item, isPlaceholder, 'example.com is a placeholder');
  const unrecorded =
    kind === 'gateway-tcp' && !comment(transaction, item, (field) => field.name === 'type', tcpComment(gatewayPort));
  const notes = [
    ...(placeholder ? [`${code(host)} is a placeholder. Give the name that your clients will start from.`] : []),
    ...('loadBalancerIP' in bootstrap
      ? [`${code(host)} is requested for the bootstrap. Each broker gets an address of its own.`]
      : []),
    ...(authentication === 'none' ? ['It has no authentication, so anyone who can reach it can connect.'] : []),
    ...(type === 'cluster-ip' ? ['Its Gateway, routes and client properties are shown next.'] : []),
  ];
  transaction.notes.unshift(...notes);
  return {
    rewrite: transaction.toRewrite(`Add the listener ${code(name)}`),
    defaults,
    choices: unrecorded ? { recipe: 'tcp-routes', bootstrapPort: gatewayPort } : {},
    listener: findCluster(transaction.analysis, item)?.cluster.listeners.at(-1) ?? null,
    problems: newProblems(analysis.report.problems, transaction.analysis.report.problems),
  };
}
