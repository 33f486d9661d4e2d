import { defineRule } from '../../model/rule.ts';
import { documents } from '../../model/samples.ts';
import { bindings, deployment, images } from './samples.ts';

const area = 'install';
const withImages = (release: string, ...versions: string[]): string =>
  deployment('STRIMZI_KAFKA_IMAGES', images(release, ...versions));
const watching = (namespaces: string, subject?: string): string =>
  documents(deployment('STRIMZI_NAMESPACE', namespaces), bindings('streams', subject));
const SOUND = withImages('0.46.0', '3.9.0', '4.0.0');

export const imageMap = defineRule({
  code: 'operator-image-map',
  area,
  severity: 'error',
  title: 'An image map does not fit the operator’s release',
  explanation:
    '`STRIMZI_KAFKA_IMAGES` and its Connect and MirrorMaker siblings need one entry for each Kafka version that the release runs, and no other. Raising only the operator’s tag breaks this: take the whole Deployment from the new release.',
  example: { bad: withImages('0.46.0', '3.9.0'), good: SOUND },
});

export const mixedImages = defineRule({
  code: 'operator-images-mixed',
  area,
  severity: 'warning',
  title: 'An image is from another release than the operator',
  explanation: 'The operator accepts it, but the scripts in each release’s images expect that release’s settings.',
  example: { bad: withImages('0.45.0', '3.9.0', '4.0.0'), good: SOUND },
});

export const unboundNamespace = defineRule({
  code: 'watched-namespace-unbound',
  area,
  severity: 'warning',
  title: 'The operator lacks rights in a namespace that it watches',
  explanation:
    'Each namespace in `STRIMZI_NAMESPACE` needs bindings to `strimzi-cluster-operator-namespaced`, `strimzi-cluster-operator-watched` and `strimzi-entity-operator`. If one watch fails, the whole operator exits.',
  example: { bad: watching('streams,billing'), good: watching('streams') },
});

export const subjectNamespace = defineRule({
  code: 'binding-subject-namespace',
  fixable: true,
  area,
  severity: 'warning',
  title: 'A binding names another namespace than the operator’s',
  explanation:
    'The subject is the operator’s account, so its namespace is the one that the operator runs in. It is neither the watched one nor `myproject`, which Strimzi’s install files have.',
  example: { bad: watching('streams', 'myproject'), good: watching('streams') },
});
