/** Strimzi's variables, and the fields that fill them in. */
import { endsWith, type Place } from './place.ts';

export const VARIABLES: ReadonlyMap<string, string> = new Map([
  [
    '{nodeId}',
    'The ID of the broker, such as `12`. It is filled in as text, so write `9000 + {nodeId}` for a port, not `900{nodeId}`.',
  ],
  ['{nodePodName}', "The name of the broker's pod: cluster, pool and ID, such as `main-brokers-12`."],
]);

const TEXT_TEMPLATES = [
  'advertisedHostTemplate',
  'hostTemplate',
  'perBrokerLabelsTemplate',
  'perBrokerAnnotationsTemplate',
  'templatedVolumes',
];

const isPortTemplate = (place: Place): boolean => endsWith(place, 'configuration', 'advertisedPortTemplate');

/** The variables that are filled in at a place. */
export function variablesAt(place: Place): string[] {
  if (place.shape?.type !== 'string') return [];
  if (isPortTemplate(place)) return ['{nodeId}'];
  return TEXT_TEMPLATES.some((key) => place.path.includes(key)) ? [...VARIABLES.keys()] : [];
}

/** Label, snippet and summary of whole values for an empty template. */
export function startersAt(place: Place): (readonly [string, string, string])[] {
  if (!place.shape) return [];
  if (isPortTemplate(place)) {
    return [
      ['9000 + {nodeId}', '${1:9000} + {nodeId\\}', 'a port for each broker'],
      ['443', '${1:443}', 'one port for all'],
    ];
  }
  const isHost = ['advertisedHostTemplate', 'hostTemplate'].some((key) => endsWith(place, 'configuration', key));
  return isHost
    ? [['broker-{nodeId}.example.com', 'broker-{nodeId\\}.${1:example.com}', 'a host for each broker']]
    : [];
}
