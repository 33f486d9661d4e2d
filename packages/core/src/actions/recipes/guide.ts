import { code, plural } from '../../base/words.ts';
import { addressOf } from '../../domains/routes/hosts.ts';
import type { Refusal } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { type Access, accessTo } from './access.ts';
import { adviceFor } from './advice.ts';
import { clientProperties } from './client.ts';
import { namesNeeded } from './names.ts';
import { optionsOf } from './options.ts';
import type { Guide, GuideArgs } from './types.ts';

export function summaryOf({ listener, endpoints, front, plan, blocked }: Access): string {
  const { host = null, port = null } = endpoints[0] ?? {};
  const start =
    host === null || port === null ? 'an address that the running cluster reports' : code(addressOf(host, port));
  const brokers = plural(listener.brokers.length, 'broker');
  if (!front) return `Clients start at ${start}, and reach ${brokers} directly.`;
  const by = plan ? `, by ${plan.recipe === 'tls-routes' ? 'host' : 'port'}` : '';
  if (blocked) return `The listener must change before clients can reach ${brokers} through ${front}${by}.`;
  return `Clients start at ${start}, and reach ${brokers} through ${front}${by}.`;
}

/** What goes with a recipe's YAML: its options, client properties, and DNS and certificate names. */
export function listenerGuide(analysis: Analysis, args: GuideArgs): Guide | Refusal {
  const access = accessTo(analysis, args);
  if ('ok' in access) return access;
  const { recipe, plan } = access;
  return {
    ok: true,
    recipe,
    summary: summaryOf(access),
    options: plan ? Object.fromEntries(optionsOf(plan.recipe, plan).map((name) => [name, plan.options[name]])) : {},
    advice: plan && !access.blocked ? adviceFor(analysis, plan) : [],
    client: clientProperties(analysis, access),
    names: namesNeeded(access),
  };
}
