import { documents, kafka, pool } from '../model/samples.ts';
import { study } from './index.ts';

export const BY_PORT = ['advertisedHostTemplate: kafka.example.com', 'advertisedPortTemplate: "9000 + {nodeId}"'];

/** The cluster `main` with one listener `edge` on 9094. `more` is the rest of that listener, in flow style. */
export const withListener = (type, more = '', replicas = 2) =>
  documents(
    kafka({ listener: `{ name: edge, port: 9094, type: ${type}, ${more || 'tls: true'} }` }),
    pool({ replicas }),
  );

/** The objects in generated text, as kubectl reads them. */
export function objectsIn(generated, kind = undefined) {
  if (!generated.ok) throw new Error(generated.reason);
  const objects = study(generated.text).index.resources.map(({ root }) => root.json);
  return objects.filter((object) => kind === undefined || object.kind === kind);
}

/** The messages of the problems that generated text brings when it is added to the workspace. */
export function problemsFrom(analysis, { text }) {
  const before = new Set(analysis.report.problems.map(({ message }) => message));
  const after = analysis.withChanges({ edits: [{ file: 'generated.yaml', start: 0, end: 0, text }] });
  return after.report.problems.map(({ message }) => message).filter((message) => !before.has(message));
}
