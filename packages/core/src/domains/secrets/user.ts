import { memoize } from '../../base/memo.ts';
import type { Field } from '../../source/field.ts';
import { annotationOf, type Resource } from '../../workspace/resources.ts';
import { labelsIn, routingKey } from '../entity/serving.ts';
import { stopsPruning } from './argo.ts';
import { isKubernetesKey, isStrimziKey } from './keys.ts';

/** What a KafkaUser says about its Secret. It keeps its identity while its document does. */
export interface User {
  readonly resource: Resource;
  readonly name: Field;
  readonly authentication: Field;
  /** Undefined while the authentication type is a placeholder. */
  readonly getsSecret: boolean | undefined;
  /** The name becomes a certificate's common name, and is too long for one. */
  readonly nameTooLong: boolean;
  readonly labels: readonly Field[];
  readonly templateLabels: readonly Field[];
  /** Of those two lists, the keys whose fate the pattern decides. */
  readonly inheritedKeys: readonly string[];
  readonly templateKeys: readonly string[];
  /** Its namespace and cluster, as `routingKey` writes them. */
  readonly routing: string;
  /** The Secret template's `annotations`, written or not. */
  readonly annotations: Field;
  readonly pruningStopped: boolean;
  /** The annotation that pauses it, where one does. */
  readonly paused: Field | undefined;
}

export const LONGEST_TLS_NAME = 64;

export const readUser = memoize((resource: Resource): User => {
  const { root } = resource;
  const name = root.get('metadata', 'name');
  const authentication = root.get('spec', 'authentication', 'type');
  const type = authentication.string;
  const template = root.get('spec', 'template', 'secret', 'metadata');
  const annotations = template.get('annotations');
  const getsSecret = authentication.unknown ? undefined : type === 'tls' || type === 'scram-sha-512';
  const labels = labelsIn(root.get('metadata'));
  const templateLabels = labelsIn(template);
  const pause = annotationOf(resource, 'strimzi.io/pause-reconciliation');
  const reaches = (key: string): unknown => getsSecret && !isKubernetesKey(key) && !isStrimziKey(key);
  return {
    resource,
    name,
    authentication,
    getsSecret,
    nameTooLong: type === 'tls' && !name.unknown && resource.name.length > LONGEST_TLS_NAME,
    labels,
    templateLabels,
    inheritedKeys: labels.map((label) => label.name).filter((key) => getsSecret || isStrimziKey(key)),
    templateKeys: templateLabels.map((label) => label.name).filter(reaches),
    routing: routingKey(resource.namespace, resource.cluster),
    annotations,
    pruningStopped: stopsPruning(annotations),
    paused: pause.text?.toLowerCase() === 'true' ? pause : undefined,
  };
});

/** Whether the user gets a Secret that Argo CD is free to prune. */
export const isExposed = (user: User): boolean => user.getsSecret === true && !user.pruningStopped;
