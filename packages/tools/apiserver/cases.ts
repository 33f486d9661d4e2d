/** Everything that Slipway writes for a workspace, as files for kubectl. */

import { type Analysis, createEngine, queries, RECIPES } from '@slipway/core/engine';
import {
  itemRef,
  NEWEST,
  type QueryResult,
  RELEASES,
  type Refusal,
  type Release,
  type Rewrite,
} from '@slipway/core/view';
import type { Named } from './workspaces.ts';

export interface Case {
  /** `workspace`, or the name of a recipe or a rewrite. */
  readonly maker: string;
  readonly title: string;
  /** The Strimzi release whose CRDs must take it. */
  readonly release: string;
  readonly files: readonly string[];
  /** Those that the files hold. */
  readonly objects: readonly (readonly [kind: string, namespace: string])[];
}

/** Sidecar configs and pasted fragments are no objects, so their files are left out. */
function caseOf(maker: string, title: string, { index, workspace }: Analysis, release: string): Case {
  const objects = index.resources.filter(({ fragment }) => !fragment);
  const paths = new Set(objects.map(({ doc }) => doc.file));
  const files = [...paths].map((path) => workspace.files[path] ?? '');
  return { maker, title, release, files, objects: objects.map(({ kind, namespace }) => [kind, namespace]) };
}

/** A cluster that cannot be converted stays as it is, and only a release that serves both versions takes the two. */
function releaseAfterConversion({ index }: Analysis): string {
  const versions = index.resources.flatMap(({ strimziKind, version }) => (strimziKind ? version : []));
  const servesAll = ({ apiVersions }: Release): boolean => versions.every((one) => apiVersions.includes(one));
  return (RELEASES.findLast(servesAll) ?? NEWEST).id;
}

/** The defaults, and then every option, with values that would be numbers or booleans if they lost their quotes. */
const OPTIONS = [
  {},
  {
    apiVersion: 'v1alpha2',
    gatewayName: 'on',
    gatewayClass: '1.10',
    gatewayNamespace: 'off',
    bootstrapHost: 'start.kafka.test',
    bootstrapPort: 8999,
    controllerNamespace: 'off',
    controllerService: 'no',
    view: 'released',
    name: '1e3',
  },
] as const;

function generated(analysis: Analysis, title: string): Case[] {
  const listeners = analysis.report.clusters.flatMap(({ name, listeners }) =>
    listeners.map((listener) => ({ cluster: name, listener: listener.name })),
  );
  return RECIPES.flatMap(({ name, options, generate }) =>
    (options.includes('listener') ? listeners : [{}]).flatMap((choice) =>
      OPTIONS.flatMap((given) => {
        const result = generate(analysis, { ...choice, ...given });
        if (!result.ok) return [];
        const output = analysis.other({ files: { [result.fileName]: result.text } });
        return caseOf(
          name,
          `${title}: ${result.fileName}${given === OPTIONS[0] ? '' : ', with options'}`,
          output,
          NEWEST.id,
        );
      }),
    ),
  );
}

type Attempts = (analysis: Analysis) => readonly (Pick<Rewrite, 'ok' | 'title' | 'edits'> | Refusal)[];

const clustersOf = ({ report }: Analysis) => report.clusters.map((cluster) => ({ ...cluster, ref: itemRef(cluster) }));
const listenersOf = (analysis: Analysis) =>
  clustersOf(analysis).flatMap(({ ref, listeners }) => listeners.map((_, listener) => ({ item: ref, listener })));
const usersOf = ({ report }: Analysis) => report.secrets.map(itemRef);
const sidecarsOf = ({ report }: Analysis) => report.sidecars.map(itemRef);
const rewriteIn = (result: QueryResult<'addListener' | 'tryScale' | 'onboardApplication'>) =>
  'rewrite' in result ? result.rewrite : result;

const KINDS = ['gateway-tls', 'gateway-tcp', 'ingress', 'route', 'loadbalancer', 'nodeport'] as const;

/** With names that would be numbers or booleans if they lost their quotes. The user `no` is in some of the files. */
const APPLICATIONS = [
  { application: 'billing', role: 'producer', topic: '_Invoices.v2' },
  { application: '1.10', role: 'transactional-producer', topic: 'on', transactionalId: '010*' },
  { application: 'no', role: 'consumer', topic: '1e3', group: 'off' },
] as const;

export const REWRITES: Readonly<Record<string, Attempts>> = {
  collapseBrokers: (analysis) => listenersOf(analysis).map((ref) => queries.collapseBrokers(analysis, ref)),
  expandTemplates: (analysis) => listenersOf(analysis).map((ref) => queries.expandTemplates(analysis, ref)),
  addListener: (analysis) =>
    clustersOf(analysis).flatMap(({ ref }) =>
      KINDS.map((kind) =>
        rewriteIn(queries.addListener(analysis, { item: ref, form: { kind, authentication: 'tls' } })),
      ),
    ),
  onboardApplication: (analysis) =>
    clustersOf(analysis).flatMap(({ ref, listeners }) =>
      APPLICATIONS.flatMap((form) =>
        listeners.map(({ name }) =>
          rewriteIn(queries.onboardApplication(analysis, { item: ref, form: { ...form, listener: name } })),
        ),
      ),
    ),
  pinNodeIds: (analysis) => clustersOf(analysis).map(({ ref }) => queries.pinNodeIds(analysis, { item: ref })),
  scale: (analysis) =>
    clustersOf(analysis).map(({ ref, detail }) =>
      rewriteIn(
        queries.tryScale(analysis, {
          item: ref,
          replicas: detail.pools.map(({ name, replicas }) => [name, replicas + 2]),
        }),
      ),
    ),
  convertToV1: (analysis) => [queries.convertToV1(analysis)],
  buildPattern: (analysis) =>
    usersOf(analysis).map((item) =>
      queries.buildPattern(analysis, {
        item,
        keys: ['app.kubernetes.io/instance', 'on'],
        keepBuiltIn: true,
        stopPruning: true,
      }),
    ),
  setPattern: (analysis) => usersOf(analysis).map((item) => queries.setPattern(analysis, { item, pattern: '1.10' })),
  stopPruning: (analysis) => usersOf(analysis).map((item) => queries.stopPruning(analysis, { item })),
  startSidecarVersion: (analysis) =>
    sidecarsOf(analysis).map((item) => queries.startSidecarVersion(analysis, { item })),
  pointLatestAt: (analysis) => sidecarsOf(analysis).map((item) => queries.pointLatestAt(analysis, { item })),
  requestSidecar: (analysis) =>
    sidecarsOf(analysis).map((item) =>
      queries.requestSidecar(analysis, { item, pods: analysis.report.pods.map(itemRef) }),
    ),
  'quick fixes': ({ report }) => report.problems.flatMap(({ fixes }) => fixes.map((fix) => ({ ok: true, ...fix }))),
  'fixes for a recipe': (analysis) =>
    RECIPES.flatMap(({ generate }) => {
      const result = generate(analysis, { listener: analysis.report.clusters[0]?.listeners[0]?.name });
      return result.ok ? [] : result.fixes.map((fix) => ({ ok: true, ...fix }));
    }),
};

function rewritten(analysis: Analysis, title: string): Case[] {
  return Object.entries(REWRITES).flatMap(([maker, attempts]) =>
    attempts(analysis).flatMap((rewrite) => {
      if (!rewrite.ok) return [];
      const after = analysis.withChanges({ edits: rewrite.edits });
      const result = caseOf(
        maker,
        `${title}: ${rewrite.title}`,
        after,
        maker === 'convertToV1' ? releaseAfterConversion(after) : after.report.detail.release.id,
      );
      // Sidecar configs are no objects, so what the API server sees of them is the ConfigMap and the pods.
      const touchesSidecars = /Sidecar|Latest/.test(maker);
      const shown = touchesSidecars
        ? generated(after, result.title).filter((one) => /sidecar|pods/.test(one.maker))
        : [];
      return [result, ...shown];
    }),
  );
}

/** None for a mistake that Slipway says the API server refuses. */
export function casesOf({ title, mistake, files, settings }: Named): Case[] {
  const analysis = createEngine().analyze({ files, settings });
  const refused = analysis.report.problems.some(
    ({ area, severity }) => severity === 'error' && (area === 'yaml' || area === 'schema'),
  );
  if (mistake && refused) return [];
  const itself = caseOf('workspace', title, analysis, analysis.report.detail.release.id);
  return [itself, ...generated(analysis, title), ...rewritten(analysis, title)];
}
