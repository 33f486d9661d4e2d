import { itemRef } from '../model/item.ts';
import { documents, kafka, pool } from '../model/samples.ts';
import type { Analysis } from '../report/analysis.ts';

/** A listener for `kafka()`. `configuration` is block YAML with no indentation. */
export const listenerWith = (type: string, configuration = '', tls = true) =>
  `name: edge\nport: 9094\ntype: ${type}\ntls: ${tls}${configuration && `\nconfiguration:\n${configuration.trim().replace(/^/gm, '  ')}`}`;

/** A cluster with that listener, and brokers from 0. */
export const clusterWith = (type: string, configuration = '', replicas = 3, version = 'v1') =>
  documents(kafka({ listener: listenerWith(type, configuration), version }), pool({ replicas, version }));

export const firstCluster = ({ report }: Analysis) => itemRef(report.clusters[0]);

export const addressesOf = ({ report }: Analysis, listener = 0) =>
  report.clusters[0].listeners.at(listener).brokers.map(({ id, host, port }) => `${id} ${host}:${port}`);
