import { brokersNamed, code } from '../../base/words.ts';
import { addAlternativeName } from '../../domains/routes/advertise.ts';
import { isInEveryCertificate, ownCertificate } from '../../domains/routes/listener-context.ts';
import { suggestion } from '../../model/rule.ts';
import type { Analysis } from '../../report/analysis.ts';
import { giveHosts } from './fixes.ts';
import type { Plan } from './plan.ts';
import { toFixes } from './preconditions.ts';
import type { Advice } from './types.ts';

function inClusterHosts(analysis: Analysis, plan: Plan): Advice | undefined {
  const ids = plan.listener.brokers.filter(({ hostSource }) => hostSource === 'default').map(({ id }) => id);
  if (ids.length === 0) return undefined;
  return {
    message: `No host is advertised for ${brokersNamed(ids)}, so clients would be sent to a Service name that resolves only inside Kubernetes. Advertise the host that leads to these ports.`,
    fixes: toFixes(analysis, [giveHosts(plan, plan.recipe, ids)]),
  };
}

function uncertifiedBootstrap(analysis: Analysis, plan: Plan): Advice | undefined {
  const { value, from } = plan.options.bootstrapHost;
  if (!plan.listener.detail.tls || ownCertificate(plan).exists || isInEveryCertificate(plan, value)) return undefined;
  if (from === 'placeholder') {
    return {
      message:
        "Set the bootstrap host, and list it in the listener's `bootstrap.alternativeNames` so that the brokers' certificates hold it.",
      fixes: [],
    };
  }
  return {
    message: `The brokers' certificates will not hold ${code(value)}, so clients will refuse the bootstrap. List it in \`bootstrap.alternativeNames\`.`,
    fixes: toFixes(analysis, [
      suggestion(`Add ${code(value)} to the alternative names`, addAlternativeName(plan, value)),
    ]),
  };
}

/** What the Kafka still lacks for clients to connect, though the recipe's YAML is right. */
export function adviceFor(analysis: Analysis, plan: Plan): Advice[] {
  if (plan.listener.type !== 'cluster-ip') return [];
  const advice = inClusterHosts(analysis, plan) ?? uncertifiedBootstrap(analysis, plan);
  return advice ? [advice] : [];
}
