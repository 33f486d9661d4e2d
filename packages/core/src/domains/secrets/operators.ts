import { memoize } from '../../base/memo.ts';
import { CLUSTER_LABEL } from '../../base/names.ts';
import { code } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Operator } from '../../workspace/operator.ts';
import type { Resource } from '../../workspace/resources.ts';
import {
  type Environment,
  knownValue,
  readVariable,
  storeKey,
  storesNamedBy,
  type Variable,
  writtenAt,
} from './env.ts';
import { PATTERN_VARIABLE, PREFIX_VARIABLE } from './keys.ts';

/** A User Operator, or a Kafka's place for one. It keeps its identity while the documents that it reads do. */
export interface UserOperator extends Environment {
  readonly resource: Resource;
  /** Such as "the User Operator of `main`". */
  readonly title: string;
  /** A Kafka's `entityOperator.userOperator`, written or not. Undefined for a Deployment. */
  readonly section: Field | undefined;
  /** False for a Kafka that has no User Operator. */
  readonly runs: boolean;
  /** Undefined where the files leave it open. */
  readonly watches: string | undefined;
  /** The labels that a user needs. A value that the files leave open is undefined. */
  readonly selector: ReadonlyMap<string, string | undefined>;
  readonly pattern: Variable | undefined;
  readonly prefix: Variable | undefined;
}

const NAMESPACE_VARIABLE = 'STRIMZI_NAMESPACE';
const SELECTOR_VARIABLE = 'STRIMZI_LABELS';
const VARIABLES = [PATTERN_VARIABLE, PREFIX_VARIABLE, NAMESPACE_VARIABLE, SELECTOR_VARIABLE];

const known = (text: string | undefined): string | undefined => (text && !hasPlaceholder(text) ? text : undefined);

const containerOf = (kafka: Resource): Field =>
  kafka.root.get('spec', 'entityOperator', 'template', 'userOperatorContainer');

const inKafka = memoize((resource: Resource, stores: readonly Resource[]): UserOperator => {
  const { root, namespace, name, fragment } = resource;
  const environment = { container: containerOf(resource), namespace, stores };
  const section = root.get('spec', 'entityOperator', 'userOperator');
  const pattern = readVariable(environment, PATTERN_VARIABLE);
  // A fragment is judged only on what it holds, so one with no name or namespace fits any user.
  const [named, placed] = ['name', 'namespace'].map((key) => !fragment || root.get('metadata', key).exists);
  return {
    resource,
    ...environment,
    title: named ? `the User Operator of ${code(name)}` : 'the pasted User Operator',
    section,
    runs: section.exists || (fragment && environment.container.exists),
    watches: known(section.get('watchedNamespace').text || (placed ? namespace : undefined)),
    selector: new Map(named ? [[CLUSTER_LABEL, name]] : []),
    pattern,
    prefix: writtenAt(section.get('secretPrefix')),
  };
});

function readSelector(variable: Variable | undefined): UserOperator['selector'] {
  const pairs = (variable?.value ?? '').split(',').map((pair) => pair.split('=').map((part) => part.trim()));
  return new Map(pairs.flatMap(([key, value]) => (key && value ? [[key, known(value)] as const] : [])));
}

const standalone = memoize(({ resource, container }: Operator, stores: readonly Resource[]): UserOperator => {
  const environment = { container, namespace: resource.namespace, stores };
  const watched = readVariable(environment, NAMESPACE_VARIABLE);
  return {
    resource,
    ...environment,
    title: `the standalone User Operator ${code(resource.name)}`,
    section: undefined,
    runs: true,
    watches: known(watched ? knownValue(watched) : resource.namespace),
    selector: readSelector(readVariable(environment, SELECTOR_VARIABLE)),
    pattern: readVariable(environment, PATTERN_VARIABLE),
    prefix: readVariable(environment, PREFIX_VARIABLE),
  };
});

const storesOfKafka = memoize((kafka: Resource) => storesNamedBy(containerOf(kafka), kafka.namespace, VARIABLES));

const storesOfDeployment = memoize(({ container, resource }: Operator) =>
  storesNamedBy(container, resource.namespace, VARIABLES),
);

/** One for each Kafka, then one for each standalone Deployment. */
export function userOperatorsIn(index: WorkspaceIndex): UserOperator[] {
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
  const deployments = index.operators.filter(({ role }) => role === 'user');
  return [
    ...index.kafkas.map((kafka) => inKafka(kafka, storesOfKafka(kafka).flatMap(find))),
    ...deployments.map((deployment) => standalone(deployment, storesOfDeployment(deployment).flatMap(find))),
  ];
}
