/** Components that only the API versions before `v1` describe. */
import { atLeast, FREE_MAP, INTEGER, listOf, object, REQUIRED, retired, TEXT, TEXTS } from './build.ts';
import { JAVA_BASICS, JMX_OPTIONS, metricsConfig, RESOURCES } from './common.ts';
import { DEPLOYED, UNUSED } from './components.ts';
import { SINGLE_VOLUME } from './storage.ts';
import {
  CONTAINER_TEMPLATE,
  DISRUPTION_BUDGET,
  OBJECT_TEMPLATE,
  POD_TEMPLATE,
  SERVICE_TEMPLATE,
  STATEFUL_SET_TEMPLATE,
} from './templates.ts';

export const ZOOKEEPER = object('`zookeeper`', {
  replicas: [atLeast(1), 'The size of the ensemble. An odd number, so that a majority can form.', REQUIRED],
  storage: [SINGLE_VOLUME, 'Where each server keeps its data.', REQUIRED],
  config: [FREE_MAP, "ZooKeeper's own settings."],
  ...JAVA_BASICS,
  jmxOptions: [JMX_OPTIONS, 'Opens the JMX port.'],
  metricsConfig: [metricsConfig(), 'Serves its metrics to Prometheus.'],
  template: [
    object("ZooKeeper's `template`", {
      pod: [POD_TEMPLATE, 'Its pods.'],
      podSet: [OBJECT_TEMPLATE, 'The StrimziPodSet that owns the pods.'],
      zookeeperContainer: [CONTAINER_TEMPLATE, 'Its container.'],
      clientService: [SERVICE_TEMPLATE, 'The Service that the brokers connect to.'],
      nodesService: [SERVICE_TEMPLATE, 'The headless Service between the servers.'],
      persistentVolumeClaim: [OBJECT_TEMPLATE, 'The claims for the data volumes.'],
      podDisruptionBudget: [DISRUPTION_BUDGET, 'Its PodDisruptionBudget.'],
      serviceAccount: [OBJECT_TEMPLATE, 'Its ServiceAccount.'],
      jmxSecret: [OBJECT_TEMPLATE, 'The Secret with the JMX credentials.'],
      statefulset: [STATEFUL_SET_TEMPLATE, 'A StatefulSet that it no longer has.', retired('0.38', UNUSED)],
    }),
    'Changes to the objects that run it.',
  ],
});

const OUTPUT = object('a JmxTrans output', {
  name: [TEXT, 'The name that queries refer to.', REQUIRED],
  outputType: [TEXT, 'The Java class that writes the data.', REQUIRED],
  host: [TEXT, 'The host to send to.'],
  port: [INTEGER, 'Its port.'],
  flushDelayInSeconds: [INTEGER, 'The time between sends.'],
  typeNames: [TEXTS, 'Parts of the bean name to include.'],
});

const QUERY = object('a JmxTrans query', {
  targetMBean: [TEXT, 'The beans to read.', REQUIRED],
  attributes: [TEXTS, 'Their attributes to read.', REQUIRED],
  outputs: [TEXTS, 'The outputs to send them to.', REQUIRED],
});

export const JMX_TRANS = object('`jmxTrans`', {
  outputDefinitions: [listOf(OUTPUT), 'Where readings go.', REQUIRED],
  kafkaQueries: [listOf(QUERY), 'What to read.', REQUIRED],
  image: [TEXT, 'Its container image.'],
  logLevel: [TEXT, 'How much it logs.'],
  resources: [RESOURCES, 'CPU and memory for the container.'],
  template: [
    object("JmxTrans's `template`", { ...DEPLOYED, container: [CONTAINER_TEMPLATE, 'Its container.'] }),
    'Changes to the objects that run it.',
  ],
});
