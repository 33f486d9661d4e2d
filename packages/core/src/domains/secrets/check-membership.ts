/** What is wrong between a KafkaUser and its cluster. */
import { memoize } from '../../base/memo.ts';
import { CLUSTER_LABEL } from '../../base/names.ts';
import { code } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import { explainUnserved } from '../entity/unserved.ts';
import type { UserOperator } from './operators.ts';
import * as rules from './rules.ts';
import type { User } from './user.ts';

/** The Secrets of a cluster are named by these endings, after the cluster's name and a dash. */
const CLUSTER_SECRETS = new Set(
  `cluster-ca cluster-ca-cert clients-ca clients-ca-cert cluster-operator-certs kafka-brokers kafka-jmx zookeeper-nodes
  zookeeper-jmx entity-operator-certs entity-topic-operator-certs entity-user-operator-certs
  entity-topic-operator-cc-api cruise-control-certs cruise-control-api kafka-exporter-certs`.split(/\s+/),
);

const clusterLabel = ({ resource }: User): Field => resource.root.get('metadata', 'labels', CLUSTER_LABEL);

const joinFix = (user: User, cluster: string) =>
  suggestion(`Set \`${CLUSTER_LABEL}\` to ${code(cluster)}`, setValue(clusterLabel(user), cluster));

const withoutCluster = memoize((user: User, clusters: readonly string[]): Finding => {
  const message = `The user ${code(user.resource.name)} has no \`${CLUSTER_LABEL}\` label, so a Kafka's User Operator never sees it and makes no Secret. Add the label, with the Kafka's name.`;
  return rules.userWithoutCluster.at(user.name, message, { fixes: clusters.map((name) => joinFix(user, name)) });
});

const misspelt = memoize((user: User, meant: string): Finding => {
  const message = `No Kafka here is named ${code(user.resource.cluster ?? '')}, so no User Operator in the files acts on this user. Did you mean ${code(meant)}?`;
  return rules.userNotServed.at(clusterLabel(user), message, { fixes: [joinFix(user, meant)] });
});

const unwatched = memoize((user: User, watched: string, bothPlaced: boolean): Finding => {
  const { root, namespace, cluster = '' } = user.resource;
  const field = root.get('metadata', 'namespace');
  const message = `This user is in the namespace ${code(namespace)} and the User Operator of ${code(cluster)} watches ${code(watched)}, so it never sees the user. Move the user there${bothPlaced ? '' : ', or choose that namespace in the settings'}.`;
  return rules.userNotServed.at(field.exists ? field : user.name, message, {
    severity: bothPlaced ? 'warning' : 'info',
    fixes: [suggestion(`Set the namespace to ${code(watched)}`, setValue(field, watched))],
  });
});

/** Checks the users that no operator in the workspace serves. */
export function checkUnserved(
  users: readonly User[],
  operators: readonly UserOperator[],
  index: WorkspaceIndex,
): Finding[] {
  return explainUnserved(users, operators, index.membership).flatMap(([user, cause]) => {
    if (cause.kind === 'no-label') return withoutCluster(user, cause.clusters);
    if (cause.kind === 'unwatched') return unwatched(user, cause.watched, cause.placed);
    return cause.meant ? misspelt(user, cause.meant) : [];
  });
}

const overwrites = memoize((user: User, secret: string, operator: UserOperator | undefined): Finding => {
  const { name, cluster = '' } = user.resource;
  const message = `This user's Secret is named ${code(secret)}, like a Secret of the cluster ${code(cluster)}, which the User Operator would overwrite. Rename the user, or set \`secretPrefix\`.`;
  const prefix = operator?.runs && !operator.prefix ? operator.section?.get('secretPrefix') : undefined;
  return rules.secretNameTaken.at(user.name, message, {
    fixes: [
      suggestion(`Rename the user to ${code(`${name}-user`)}`, setValue(user.name, `${name}-user`)),
      suggestion("Start all users' Secrets with `user-`", prefix && setValue(prefix, 'user-')),
    ],
  });
});

export function checkSecretName(user: User, secret: string, operator: UserOperator | undefined): Finding | undefined {
  const { cluster, namespace } = user.resource;
  if (!cluster || !secret.startsWith(cluster) || secret[cluster.length] !== '-') return undefined;
  const elsewhere = operator?.section && !operator.resource.fragment && operator.resource.namespace !== namespace;
  const taken = !elsewhere && CLUSTER_SECRETS.has(secret.slice(cluster.length + 1));
  return taken ? overwrites(user, secret, operator) : undefined;
}
