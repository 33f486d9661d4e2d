/** The labels and annotations that the operator passes on to what it makes. */

import { compile, quote, run } from '../../../base/java-regex/index.ts';
import { CLUSTER_LABEL } from '../../../base/names.ts';
import { code, listOf } from '../../../base/words.ts';
import { BUILT_IN_PATTERN, PATTERN_VARIABLE } from '../../../model/label-exclusion.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { appendItems, type Edits, remove, setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import type { Operator } from '../../../workspace/operator.ts';
import { findEnv, type Resource } from '../../../workspace/resources.ts';
import type { ClusterModel } from '../cluster/resolve.ts';
import { isHosted } from '../listeners/spec.ts';
import type { Table } from '../listeners/table.ts';
import { type Effect, hasListener, kafkaSpec, type NodeGroup, OF_CLUSTER, type Part } from './parts.ts';
import { droppedLabel, reservedKey, trackedClaims } from './rules/exposure.ts';
import { claimsOf } from './storage.ts';

const ARGO_LABEL = 'argocd.argoproj.io/instance';
const MATCH_STEPS = 20_000;

/** The Cluster Operator's pattern. Undefined where its Deployment takes it from elsewhere. */
function patternOf(operator: Operator | undefined): string | undefined {
  const entry = operator && findEnv(operator.container.get('env'), PATTERN_VARIABLE);
  if (!entry) return operator?.container.get('envFrom').exists ? undefined : BUILT_IN_PATTERN;
  return entry.get('valueFrom').exists || entry.get('value').unknown ? undefined : (entry.get('value').text ?? '');
}

/** False also where that cannot be worked out. */
function isPassedOn(key: string, operator: Operator | undefined): boolean {
  const pattern = patternOf(operator);
  const compiled = pattern === undefined ? undefined : compile(pattern);
  const outcome = compiled?.ok ? run(compiled.pattern, key, MATCH_STEPS) : undefined;
  return outcome?.kind === 'answered' && !outcome.matches;
}

const isStrimziKey = ({ name, exists }: Field): boolean => exists && name.startsWith('strimzi.io/');
const isReserved = (field: Field): boolean => isStrimziKey(field) && !field.name.startsWith(CLUSTER_LABEL);

function refuse(field: Field, { blocks, refusal }: Effect, remedy = 'Remove it.'): Finding {
  const kind = field.parent?.name === 'labels' ? 'label' : 'annotation';
  const message = `The ${kind} ${code(field.name)} is in Strimzi’s own domain, ${refusal}. ${remedy}`;
  const fixes = [suggestion(`Remove ${code(field.name)}`, remove(field, { prune: 1 }))];
  return reservedKey.at(field, message, { span: field.keySpan, blocks, fixes });
}

/** More such labels on one resource than this are not matched against the pattern. */
const LABELS_JUDGED = 20;

export function checkOwnLabels({ root }: Resource, operator: Operator | undefined): Finding[] {
  const reserved = root.get('metadata', 'labels').fields.filter(isReserved).slice(0, LABELS_JUDGED);
  return reserved
    .filter(({ name }) => isPassedOn(name, operator))
    .map((field) => {
      const misplaced = /^strimzi\.io\/(?:kraft|node-pools|next-node-ids|remove-node-ids)$/.test(field.name);
      return refuse(field, OF_CLUSTER, misplaced ? 'It belongs under `annotations`.' : undefined);
    });
}

/**
 * How the operator takes the keys of one template. Those that it merges with its own may hold no `strimzi.io/` key at
 * all, and lose their `app.kubernetes.io/` keys. Labels that it only adds may name the cluster.
 */
type Merged = 'both' | 'annotations' | 'neither';

function checkMetadata(metadata: Field | undefined, merged: Merged, effect: Effect): Finding[] {
  if (!metadata?.isMap) return [];
  const { fields: labels } = metadata.get('labels');
  const refused = [
    ...labels.filter(merged === 'both' ? isStrimziKey : isReserved),
    ...(merged === 'neither' ? [] : metadata.get('annotations').fields.filter(isStrimziKey)),
  ];
  const findings = refused.map((field) => refuse(field, effect));
  const dropped = merged === 'both' ? labels.filter(({ name }) => name.startsWith('app.kubernetes.io/')) : [];
  const [first] = dropped;
  if (!first) return findings;
  const message = `The operator drops \`app.kubernetes.io/\` labels here, so ${listOf(
    dropped.map(({ name }) => code(name)),
    'and',
    3,
  )} will not have what you wrote. Use keys of your own.`;
  return [...findings, droppedLabel.at(first, message, { span: first.keySpan })];
}

type Templates = Readonly<Record<string, Merged | false>>;

const checkTemplates = (template: Part['template'], templates: Templates, effect: Effect): Finding[] =>
  Object.entries(templates).flatMap(([key, merged]) =>
    merged ? checkMetadata(template(key)?.get('metadata'), merged, effect) : [],
  );

/** Of the templates that a part can have, those that are always used. */
export const checkPartMetadata = (part: Part): Finding[] =>
  checkTemplates(
    part.template,
    { pod: 'both', podSet: 'annotations', deployment: 'annotations', apiService: 'both', clientService: 'both' },
    part,
  );

const hasOwnServices = ({ tables }: ClusterModel): boolean =>
  tables.some(({ spec }) => spec.type !== undefined && spec.type !== 'internal');

export function checkNodeMetadata(group: NodeGroup, model: ClusterModel | undefined): Finding[] {
  const exposed = model !== undefined && group.roles.includes('broker');
  const templates: Templates = {
    persistentVolumeClaim: claimsOf(group).length > 0 && 'annotations',
    perPodService: exposed && hasOwnServices(model) && 'both',
    perPodRoute: exposed && hasListener(model, 'route') && 'neither',
    perPodIngress: exposed && hasListener(model, 'ingress') && 'annotations',
  };
  return checkTemplates(group.template, templates, group);
}

function checkListenerMetadata({ spec, unused }: Table): Finding[] {
  if (spec.type === undefined || spec.type === 'internal') return [];
  const idle = new Set(unused);
  const entries = [...spec.entries].flatMap(([id, fields]) => (idle.has(id) ? [] : fields));
  return [spec.configuration.get('bootstrap'), ...entries].flatMap((endpoint) => {
    const hosted = isHosted(spec);
    const labels = endpoint.get('labels').fields.filter(hosted ? isStrimziKey : isReserved);
    const annotations = hosted ? endpoint.get('annotations').fields.filter(isStrimziKey) : [];
    return [...labels, ...annotations].map((field) => refuse(field, OF_CLUSTER));
  });
}

/** The templates of objects that all nodes share, and the labels of the listeners. */
export function checkClusterMetadata(model: ClusterModel): Finding[] {
  const generated = model.facts.kafka.root.get('spec', 'clusterCa', 'generateCertificateAuthority');
  const templates: Templates = {
    bootstrapService: 'both',
    brokersService: 'neither',
    serviceAccount: 'neither',
    clusterCaCert: (!generated.exists || generated.bool === true) && 'both',
    externalBootstrapService: hasOwnServices(model) && 'both',
    externalBootstrapRoute: hasListener(model, 'route') && 'neither',
    externalBootstrapIngress: hasListener(model, 'ingress') && 'annotations',
  };
  return [
    ...checkTemplates((key) => kafkaSpec(model).get('template', key), templates, OF_CLUSTER),
    ...model.tables.flatMap(checkListenerMetadata),
  ];
}

function excludeArgoLabel(operator: Operator): Edits {
  const env = operator.container.get('env');
  const entry = findEnv(env, PATTERN_VARIABLE);
  const value = [patternOf(operator), quote(ARGO_LABEL)].filter(Boolean).join('|');
  return entry ? setValue(entry.get('value'), value) : appendItems(env, [{ name: PATTERN_VARIABLE, value }]);
}

/** A claim without an owner that has Argo CD's tracking label looks like a leftover of the Application. */
export function checkTrackedClaims(group: NodeGroup, operator: Operator | undefined): Finding[] {
  const label = group.owner.root.get('metadata', 'labels', ARGO_LABEL);
  if (!label.exists) return [];
  const ownerless = claimsOf(group).some((claim) => {
    const deleted = claim.get('deleteClaim');
    return !deleted.exists || deleted.bool === false;
  });
  const options = group
    .template('persistentVolumeClaim')
    ?.get('metadata', 'annotations', 'argocd.argoproj.io/sync-options');
  if (!ownerless || options?.unknown || options?.text?.includes('Prune=false') || !isPassedOn(ARGO_LABEL, operator))
    return [];
  const message = `The operator copies ${code(ARGO_LABEL)} onto the volume claims, which have no owner, so Argo CD may prune them with their data. ${operator ? 'Add the label to' : 'Check that the label is in'} the Cluster Operator’s \`${PATTERN_VARIABLE}\`.`;
  return [
    trackedClaims.at(label, message, {
      span: label.keySpan,
      severity: operator && options ? 'warning' : 'info',
      fixes: [operator && suggestion('Keep the label off the claims', excludeArgoLabel(operator))],
    }),
  ];
}
