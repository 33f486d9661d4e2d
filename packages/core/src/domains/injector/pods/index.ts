import { formatCount, LIMITS } from '../../../base/limits.ts';
import { memoize } from '../../../base/memo.ts';
import { code } from '../../../base/words.ts';
import { type Resolved, refOf } from '../../../model/item.ts';
import { limitReached } from '../../../model/limit-rules.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { remove } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import type { Span, Why } from '../../../source/span.ts';
import type { WorkspaceIndex } from '../../../workspace/index.ts';
import { type Config, whyOf } from '../configs/config.ts';
import { memberOf } from '../configs/decode.ts';
import { configsById } from '../configs/find.ts';
import { LIST_KEYS } from '../configs/identity.ts';
import { MAX_SUGGESTIONS } from '../configs/parents.ts';
import type { Sidecar } from '../configs/types.ts';
import { accountOf, hasOwnAccount, inject, injectionCost } from './inject.ts';
import { checkInjection } from './refusals.ts';
import { misplaced, notFound, unread } from './requests.ts';
import { accountKept, ignoredNamespace } from './rules.ts';
import { type SidecarIndex, sidecarIndexOf } from './sidecar-index.ts';
import { nameSpanOf, namespaceOf, type PodTemplate, podTemplates, requestText, subjectOf } from './template.ts';
import type { InjectionOutcome, PodInjection } from './types.ts';
import { volumeSourceChecker } from './volume-sources.ts';

const IGNORED_NAMESPACES = ['kube-system', 'kube-public'];

interface Result {
  readonly pod: PodInjection;
  readonly findings: readonly Finding[];
}

function toPod(template: PodTemplate, sidecar: Sidecar | undefined, outcome: InjectionOutcome, why: Why): PodInjection {
  const { resource, request, identity, spec } = template;
  const { doc, kind, namespace, name } = resource;
  const detail = {
    subject: subjectOf(resource),
    span: nameSpanOf(resource),
    inputs: [refOf(doc), ...(sidecar?.detail.inputs ?? [])],
    request: identity === undefined ? null : { text: requestText(request), identity, span: request.span },
    extent: resource.root.fullSpan,
    otherNamespace: template.lookalikes.map(namespaceOf).find(Boolean) ?? null,
    config: sidecar?.detail.id ?? null,
    why,
    before: spec,
    refusals: [],
  };
  return { environment: null, file: doc.file, kind, namespace, name, outcome, sidecar: null, spec, detail };
}

/** The outcomes that do not depend on any config, in the injector's order. */
function skipOutcome({ resource, status, identity }: PodTemplate): InjectionOutcome | undefined {
  if (IGNORED_NAMESPACES.includes(resource.namespace)) return 'ignored-namespace';
  if (status.text?.toLowerCase() === 'injected') return 'already-injected';
  return identity === undefined ? 'not-requested' : undefined;
}

const skipped = memoize((template: PodTemplate, sidecar: Sidecar | undefined, outcome: InjectionOutcome): Result => {
  const { resource, request, status } = template;
  const result = (reason: string, at: Field, findings: Finding[] = []): Result => ({
    pod: toPod(template, sidecar, outcome, { reason, span: at.span }),
    findings,
  });
  if (outcome === 'not-requested') return result(`The pod has no ${code(request.name)} annotation.`, request);
  if (outcome === 'already-injected') return result(`${code(status.name)} says that it has its sidecar.`, status);
  const reason = `The injector leaves pods in ${code(resource.namespace)} alone`;
  const namespace = resource.root.get('metadata', 'namespace');
  if (!request.exists) return result(`${reason}.`, namespace);
  const message = `${reason}, so the request for ${code(requestText(request))} does nothing. Run the pod in another namespace, or write the sidecar into it.`;
  const fixes = [suggestion('Remove the request', remove(request, { prune: 1 }))];
  return result(`${reason}.`, namespace, [ignoredNamespace.at(request, message, { fixes })]);
});

const missed = memoize(
  (template: PodTemplate, broken: Sidecar | undefined, finding: Finding): Result => ({
    pod: toPod(template, broken, 'not-found', whyOf(finding)),
    findings: [finding],
  }),
);

function checkAccount({ spec, field }: PodTemplate, wanted: string, label: string): Finding[] {
  const written = field.get(
    'spec',
    field.get('spec', 'serviceAccountName').text ? 'serviceAccountName' : 'serviceAccount',
  );
  if (wanted === '' || !hasOwnAccount(spec) || accountOf(spec) === wanted || written.unknown) return [];
  const message = `The pod keeps its own account ${code(accountOf(spec))}, so ${label} does not run as ${code(wanted)}. Give the pod's account the rights that the sidecar needs.`;
  return [accountKept.at(written, message)];
}

/** The items that make the API server refuse every pod that gets this config. */
const defectsOf = memoize(({ detail: { origins } }: Sidecar): Why[] =>
  LIST_KEYS.flatMap((key) => origins?.[key] ?? []).flatMap(({ defect, span }) =>
    defect ? { reason: `The API server refuses the pod, since ${defect}.`, span } : [],
  ),
);

const injected = memoize((template: PodTemplate, sidecar: Sidecar, source: Config | undefined): Result => {
  const { resolved: config, detail } = sidecar;
  if (!config) throw new Error(`${detail.id} is not loaded`);
  const label = code(detail.label);
  const spec = inject(template, config);
  const errors = checkInjection({ template, config, label, spec, volumes: source && memberOf(source.root, 'volumes') });
  const why = {
    reason: `It asks for ${code(requestText(template.request))}, which is ${label} in ${code(sidecar.file)}.`,
  };
  const pod = toPod(template, sidecar, 'injected', { ...why, span: template.request.span });
  const refusals = [...errors.map(whyOf), ...defectsOf(sidecar)];
  return {
    pod: { ...pod, sidecar: detail.identity, spec, detail: { ...pod.detail, refusals } },
    findings: [...errors, ...checkAccount(template, config.serviceAccountName, label)],
  };
});

/** For each identity, the config that a request gets, or failing that one that cannot be loaded. */
function byIdentity(sidecars: readonly Sidecar[]): Map<string | null | undefined, Sidecar> {
  const found = new Map<string | null | undefined, Sidecar>();
  for (const sidecar of sidecars) {
    const { identity, shadowedBy } = sidecar.detail;
    if (sidecar.resolved ? !shadowedBy : !found.has(identity)) found.set(identity, sidecar);
  }
  return found;
}

function pastLimit({ request }: PodTemplate): Finding {
  const message = `Injection places more than ${formatCount(LIMITS.sidecarItems)} items in all, so this pod and later ones that ask for a sidecar are not listed. Open fewer of them.`;
  return limitReached.at(request, message);
}

/** Every Pod and pod template of a workspace, after the injector has seen it. */
export function resolvePods(index: WorkspaceIndex, sidecars: readonly Sidecar[]): Resolved<PodInjection> {
  const templates = podTemplates(index);
  if (templates.length === 0) return { items: [], findings: [] };
  const configs = byIdentity(sidecars);
  const sources = configsById(index);
  let names: SidecarIndex | undefined;
  const sidecarIndex = (): SidecarIndex => {
    names ??= sidecarIndexOf(
      index.settings,
      [...configs.values()].filter(({ resolved }) => resolved).map(({ detail }) => detail.label),
    );
    return names;
  };
  const findings: Finding[] = [];
  let room: number = LIMITS.sidecarItems;
  let misses = 0;

  function resolve(template: PodTemplate): Result | undefined {
    const sidecar = configs.get(template.identity);
    const outcome = skipOutcome(template);
    if (outcome) return skipped(template, sidecar, outcome);
    if (!sidecar?.resolved) {
      const suggests = ++misses <= MAX_SUGGESTIONS;
      return missed(template, sidecar, notFound(template, sidecar, suggests ? sidecarIndex() : undefined));
    }
    if (room < 0) return undefined;
    room -= injectionCost(template, sidecar.resolved) + sidecar.detail.inputs.length;
    if (room >= 0) return injected(template, sidecar, sources.get(sidecar.detail.id));
    findings.push(pastLimit(template));
    return undefined;
  }

  const checkVolumeSources = volumeSourceChecker(index);
  const items: PodInjection[] = [];
  for (const template of templates) {
    const result = resolve(template);
    if (result) items.push(result.pod);
    for (const finding of result?.findings ?? []) findings.push(finding);
    if (result?.pod.outcome === 'injected')
      findings.push(...checkVolumeSources(template, configs.get(template.identity)));
    for (const finding of misplaced(template)) findings.push(finding);
    const lookalike = template.lookalikes.find(({ text = '' }) => sidecarIndex().has(text));
    if (lookalike) findings.push(unread(template, lookalike));
  }
  return { items, findings };
}

/** The names, paths and requests that decide which pod gets which config. */
export function decidingSpans(sidecars: readonly Sidecar[], pods: readonly PodInjection[]): Span[] {
  const spans = pods.flatMap(({ detail }) => detail.request?.span ?? []);
  for (const { detail } of sidecars) spans.push(detail.span, ...(detail.inherits ? [detail.inherits.span] : []));
  return spans;
}
