/** What the User and Topic Operators have in common: where they run, and which resources they see. */
import { memoize } from '../../base/memo.ts';
import { CLUSTER_LABEL } from '../../base/names.ts';
import { code } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import {
  type Environment,
  knownValue,
  readVariable,
  storeKey,
  storesNamedBy,
  type Variable,
} from '../../workspace/env.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Operator } from '../../workspace/operator.ts';
import type { Resource } from '../../workspace/resources.ts';

export interface Role {
  readonly name: 'user' | 'topic';
  readonly title: string;
  /** Holds a standalone operator's label selector. */
  readonly selectorVariable: string;
  /** The further variables that its domain reads. */
  readonly variables: readonly string[];
}

/** An operator, or a Kafka's place for one. It keeps its identity while the documents that it reads do. */
export interface EntityOperator extends Environment {
  readonly resource: Resource;
  /** Such as "the User Operator of `main`". */
  readonly title: string;
  /** Its entry in a Kafka's `entityOperator`, written or not. Undefined for a Deployment. */
  readonly section: Field | undefined;
  /** False for a Kafka that has no such operator. */
  readonly runs: boolean;
  /** Undefined where the files leave it open. */
  readonly watches: string | undefined;
  /** The labels that a resource needs. A value that the files leave open is undefined. */
  readonly selector: ReadonlyMap<string, string | undefined>;
}

const BOOTSTRAP_VARIABLE = 'STRIMZI_KAFKA_BOOTSTRAP_SERVERS';
const NAMESPACE_VARIABLE = 'STRIMZI_NAMESPACE';

const known = (text: string | undefined): string | undefined => (text && !hasPlaceholder(text) ? text : undefined);

const containerOf = (kafka: Resource, role: Role): Field =>
  kafka.root.get('spec', 'entityOperator', 'template', `${role.name}OperatorContainer`);

function inKafka(resource: Resource, role: Role, stores: readonly Resource[]): EntityOperator {
  const { root, namespace, name, fragment } = resource;
  const container = containerOf(resource, role);
  const section = root.get('spec', 'entityOperator', `${role.name}Operator`);
  // A fragment is judged only on what it holds, so one with no name or namespace fits any resource.
  const [named, placed] = ['name', 'namespace'].map((key) => !fragment || root.get('metadata', key).exists);
  return {
    resource,
    container,
    namespace,
    stores,
    title: named ? `the ${role.title} of ${code(name)}` : `the pasted ${role.title}`,
    section,
    runs: section.exists || (fragment && container.exists),
    watches: known(section.get('watchedNamespace').text || (placed ? namespace : undefined)),
    selector: new Map(named ? [[CLUSTER_LABEL, name]] : []),
  };
}

function readSelector(variable: Variable | undefined): EntityOperator['selector'] {
  const pairs = (variable?.value ?? '').split(',').map((pair) => pair.split('=').map((part) => part.trim()));
  return new Map(pairs.flatMap(([key, value]) => (key && value ? [[key, known(value)] as const] : [])));
}

function standalone({ resource, container }: Operator, role: Role, stores: readonly Resource[]): EntityOperator {
  const environment = { container, namespace: resource.namespace, stores };
  const watched = readVariable(environment, NAMESPACE_VARIABLE);
  return {
    resource,
    ...environment,
    title: `the standalone ${role.title} ${code(resource.name)}`,
    section: undefined,
    runs: true,
    watches: known(watched ? knownValue(watched) : resource.namespace),
    selector: readSelector(readVariable(environment, role.selectorVariable)),
  };
}

/** Gives the function that finds a role's operators: one for each Kafka, then one for each standalone Deployment. */
export function operatorFinder(role: Role): (index: WorkspaceIndex) => EntityOperator[] {
  const variables = [...role.variables, BOOTSTRAP_VARIABLE, NAMESPACE_VARIABLE, role.selectorVariable];
  const storesOfKafka = memoize((kafka: Resource) =>
    storesNamedBy(containerOf(kafka, role), kafka.namespace, variables),
  );
  const storesOfDeployment = memoize(({ container, resource }: Operator) =>
    storesNamedBy(container, resource.namespace, variables),
  );
  const ofKafka = memoize((kafka: Resource, stores: readonly Resource[]) => inKafka(kafka, role, stores));
  const ofDeployment = memoize((operator: Operator, stores: readonly Resource[]) => standalone(operator, role, stores));
  return (index) => {
    let stores: Map<string, Resource> | undefined;
    const find = (key: string): Resource | [] => {
      stores ??= new Map(
        [...index.ofKind('ConfigMap'), ...index.ofKind('Secret')].map((store) => [
          storeKey(store.kind, store.namespace, store.name),
          store,
        ]),
      );
      return stores.get(key) ?? [];
    };
    const deployments = index.operators.filter((operator) => operator.role === role.name);
    return [
      ...index.kafkas.map((kafka) => ofKafka(kafka, storesOfKafka(kafka).flatMap(find))),
      ...deployments.map((deployment) => ofDeployment(deployment, storesOfDeployment(deployment).flatMap(find))),
    ];
  };
}

/** The Kafka that an operator is part of, or whose bootstrap Service a standalone one connects to. */
export function kafkaOf(operator: EntityOperator, { membership }: WorkspaceIndex): Resource | undefined {
  if (operator.section) return operator.resource;
  const variable = readVariable(operator, BOOTSTRAP_VARIABLE);
  const [host = ''] = ((variable && knownValue(variable)) ?? '').split(/[:,]/, 1);
  const [service = '', namespace = operator.namespace] = host.trim().split('.');
  const name = /^(.+)-kafka-(?:bootstrap|brokers)$/.exec(service)?.[1];
  const candidates = membership.named(name).filter((kafka) => kafka.namespace === namespace);
  return membership.pick(candidates, operator.resource);
}
