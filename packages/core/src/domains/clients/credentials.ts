import { code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import type { Resource } from '../../workspace/resources.ts';
import { workersOf } from './connections.ts';
import { missingCredentials } from './rules.ts';

const PASSWORD = ['username', 'passwordSecret'];

/** What the operator asks of each type, though the CRD does not. */
const NEEDS: ReadonlyMap<string | undefined, readonly string[]> = new Map([
  ['tls', ['certificateAndKey']],
  ['scram-sha-256', PASSWORD],
  ['scram-sha-512', PASSWORD],
  ['plain', PASSWORD],
]);

export function checkCredentials(resource: Resource): Finding[] {
  const workers = workersOf(resource);
  // Without an address it is only a part of a resource, such as a patch.
  if (!workers?.get('bootstrapServers').exists) return [];
  const authentication = workers.get('authentication');
  const type = authentication.get('type');
  const missing = NEEDS.get(type.text)?.filter((key) => !authentication.get(key).exists) ?? [];
  if (missing.length === 0) return [];
  const message = `Authentication of type ${code(type.text ?? '')} needs ${listOf(missing.map(code))}, so the operator refuses this ${resource.kind}. Add what is missing, from the user’s Secret.`;
  return [missingCredentials.at(type, message)];
}
