/** A sound cluster, with one thing changed. Each text is one entry in flow style. */
import { documents, kafka, pool } from '../../../../model/samples.ts';

export const withStorage = (storage: string, replicas = 3): string =>
  documents(kafka(), pool({ replicas }).replace('{ type: ephemeral }', storage));

export const inPool = (entry: string): string => documents(kafka(), `${pool()}  ${entry}\n`);

/** Under `spec.kafka`. */
export const inKafka = (entry: string, version = 'v1'): string =>
  documents(`${kafka({ version })}    ${entry}\n`, pool({ version }));

export const inSpec = (entry: string, replicas = 3): string => documents(`${kafka()}  ${entry}\n`, pool({ replicas }));

export const withListener = (listener: string, version = 'v1'): string =>
  documents(kafka({ listener, version }), pool({ version }));

export const CLAIM = '{ type: persistent-claim, size: 100Gi }';
