/** Onboards a producer or a consumer: its topic, its user, the fewest ACLs, and its client's settings. */
import { code } from '../../base/words.ts';
import type { EntityOperator } from '../../domains/entity/operators.ts';
import { authorizationOf } from '../../domains/kafka/cluster/authorization.ts';
import type { ClusterModel } from '../../domains/kafka/cluster/resolve.ts';
import type { Listener } from '../../domains/kafka/listeners/types.ts';
import { hostOf } from '../../domains/topics/host.ts';
import { type ItemRef, indexOfItem } from '../../model/item.ts';
import { type Refusal, refuse } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { editCluster, findCluster, NO_CLUSTER } from '../../report/find-cluster.ts';
import { Refused, refusing, Transaction } from '../../report/transaction.ts';
import { setValue } from '../../source/edit.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Resource } from '../../workspace/resources.ts';
import { accessTo } from '../recipes/access.ts';
import { type Login, userOperatorOf } from '../recipes/credentials.ts';
import { newProblems } from '../whatif/problems.ts';
import { clientSettings } from './clients.ts';
import { asRendered, type Home } from './documents.ts';
import { type Answers, answersIn, errorsIn } from './form.ts';
import { needsOf } from './permissions.ts';
import { addTopic, countsFor, extendTopic, findTopic, topicOperatorOf } from './topic.ts';
import type { Onboarding, OnboardingForm } from './types.ts';
import {
  aclsUnder,
  addUser,
  authenticationOf,
  checkLogin,
  extendUser,
  findUser,
  issuedFor,
  suggestListener,
} from './user.ts';

const OPERATORS: Readonly<
  Record<'User' | 'Topic', { key: string; find(index: WorkspaceIndex, kafka: Resource): EntityOperator | undefined }>
> = {
  User: { key: 'userOperator', find: userOperatorOf },
  Topic: { key: 'topicOperator', find: topicOperatorOf },
};

/** Switches the Kafka's own operator on, where the files have none that would act on the resource. */
function homeFor(transaction: Transaction, item: ItemRef, role: keyof typeof OPERATORS): Home {
  const { key, find } = OPERATORS[role];
  let { facts } = editCluster(transaction, item);
  if (!find(transaction.analysis.index, facts.kafka)) {
    const enable = (model: ClusterModel) => setValue(model.facts.kafka.root.get('spec', 'entityOperator', key), {});
    facts = editCluster(transaction, item, enable).facts;
    transaction.notes.push(
      `The files have no ${role} Operator for ${code(facts.kafka.name)}, so this switches its own on. If a standalone one runs elsewhere, take that line out.`,
    );
  }
  const operator = find(transaction.analysis.index, facts.kafka);
  if (!operator) throw new Refused(NO_CLUSTER.reason);
  return { kafka: facts.kafka, release: facts.release, operator };
}

function writeTopic(transaction: Transaction, item: ItemRef, answers: Answers): void {
  const home = homeFor(transaction, item, 'Topic');
  const topic = findTopic(transaction.analysis.index, home.kafka, answers.topic);
  if (topic) extendTopic(transaction, topic, answers);
  else addTopic(transaction, home, answers);
}

/** Undefined where the application needs no KafkaUser. */
function writeUser(transaction: Transaction, item: ItemRef, listener: Listener, answers: Answers): Login | undefined {
  const { analysis, notes } = transaction;
  const { facts, cluster } = editCluster(transaction, item);
  const title = `The listener ${code(listener.name)}`;
  if (listener.detail.authentication === null) {
    if (authorizationOf(facts.kafka).authorizer !== 'none')
      throw new Refused(
        `${title} has no authentication, so its clients are all \`ANONYMOUS\`, and no user’s ACLs apply to them. Choose a listener with authentication, or add one.`,
      );
    notes.push(`${title} has no authentication and the Kafka no authorization, so the application needs no user.`);
    return undefined;
  }
  const existing = findUser(analysis, facts.kafka, answers.application);
  const own = existing && cluster.listeners.find(({ name }) => name === listener.name);
  if (existing && own) checkLogin(cluster, own, existing);
  const name = existing?.name ?? asRendered(analysis, facts.kafka, answers.application);
  const type = existing ? authenticationOf(existing) : issuedFor(listener);
  const acls = aclsUnder(facts.kafka, type?.startsWith('tls') ? `CN=${name}` : name, needsOf(answers));
  notes.push(...acls.notes);
  if (type === null && acls.needs.length === 0) return undefined;
  if (type === null)
    notes.push(`${title} takes credentials that Strimzi does not make. They must name the client ${code(name)}.`);
  if (name !== answers.application) notes.push(`The overlay renames every resource, so the user is ${code(name)}.`);
  const home = homeFor(transaction, item, 'User');
  const user = findUser(transaction.analysis, home.kafka, name);
  if (user) extendUser(transaction, user, acls.needs);
  else addUser(transaction, home, name, type, acls.needs);
  return { name, isExternal: type === 'tls-external' };
}

/** What was wrong before, and still keeps the application from working. */
function obstaclesIn(after: Analysis, item: ItemRef, login: Login | undefined): string[] {
  const model = findCluster(after, item);
  const cluster = after.report.clusters[indexOfItem(after.report.clusters, item)];
  if (!model || !cluster) return [];
  const isBlocked = cluster.detail.entityOperatorBlockedBy.length > 0;
  const resource = login && findUser(after, model.facts.kafka, login.name);
  const obstacle = resource && after.report.users[after.index.users.indexOf(resource)]?.detail.obstacle;
  if (isBlocked)
    return [`An error blocks ${code(model.cluster.name)}. None of this takes effect until that is mended.`];
  return obstacle ? [`The user may not work as it stands. ${obstacle.reason}`] : [];
}

export function onboardApplication(
  analysis: Analysis,
  { item, form }: { item: ItemRef; form: OnboardingForm },
): Onboarding | Refusal {
  const model = findCluster(analysis, item);
  if (!model) return NO_CLUSTER;
  const { cluster, facts } = model;
  if (facts.kafka.fragment) return refuse('Only a part of the Kafka is here. Add the whole resource first.');
  const typed = answersIn(form);
  const user = findUser(analysis, facts.kafka, typed.application);
  const topic = findTopic(analysis.index, facts.kafka, typed.topic);
  const suggested = suggestListener(cluster, user);
  if (!suggested) return refuse('The Kafka has no listeners. Add one under `spec.kafka.listeners`.');
  const host = hostOf(model, analysis.index);
  const { application } = typed;
  const defaults = {
    listener: suggested.name,
    ...countsFor(host, topic),
    group: application,
    transactionalId: application,
  };
  const errors = errorsIn(topic ? { ...typed, replicas: '' } : typed, host.brokers);
  const state = { errors, defaults, existing: { user: user !== undefined, topic: topic !== undefined } };
  const answers: Answers = {
    ...typed,
    partitions: typed.partitions || defaults.partitions,
    replicas: typed.replicas || defaults.replicas,
    group: typed.group || defaults.group,
    transactionalId: typed.transactionalId || defaults.transactionalId,
  };

  const result = refusing(() => {
    if (Object.keys(errors).length > 0) throw new Refused('Mend the marked fields.');
    if (application === '' || answers.topic === '') throw new Refused('Name the application and its topic.');
    const listener = typed.listener === '' ? suggested : cluster.listeners.find(({ name }) => name === typed.listener);
    if (!listener) throw new Refused(`The Kafka has no listener ${code(typed.listener)}.`);
    const transaction = new Transaction(analysis);
    writeTopic(transaction, item, answers);
    const login = writeUser(transaction, item, listener, answers);
    const after = transaction.analysis;
    transaction.notes.push(...obstaclesIn(after, item, login));
    const access = accessTo(after, { item, listener: listener.name });
    if ('ok' in access) throw new Refused(access.reason);
    return {
      rewrite: transaction.toRewrite(`Onboard ${application}`),
      clients: clientSettings(after, access, login, answers),
      // Their spans are in text that does not exist yet.
      problems: newProblems(analysis.report.problems, after.report.problems).map((problem) => ({
        ...problem,
        detail: { ...problem.detail, span: null },
      })),
    };
  });
  return 'ok' in result ? { ...state, rewrite: result, clients: null, problems: [] } : { ...state, ...result };
}
