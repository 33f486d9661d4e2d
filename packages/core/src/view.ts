/** Types and small pure helpers for showing a report. Nothing here pulls in a parser, the rules or the field model. */

export type { Completion } from './actions/assist/types.ts';
export type { FixAllResult } from './actions/fix-all.ts';
export type { AddedListener, ListenerForm, ListenerKind } from './actions/listeners/add.ts';
export type * from './actions/onboard/types.ts';
export type { InjectionEffect } from './actions/pods/explain.ts';
export type * from './actions/recipes/types.ts';
export type { Redacted } from './actions/redact/index.ts';
export type { AnnotatedLine, ItemMark } from './actions/sidecars/annotate.ts';
export type { UpgradeItem } from './actions/upgrade/item.ts';
export type { UpgradePlan } from './actions/upgrade/plan.ts';
export type { Headroom } from './actions/whatif/headroom.ts';
export type { KraftSwitches, KraftTrial, ReleaseVerdict } from './actions/whatif/kraft.ts';
export type { ScaleTrial } from './actions/whatif/scale.ts';
export { byCodeUnit, groupBy } from './base/collections.ts';
export { htmlText, markdownBlock, markdownCode, markdownMessage, markdownText } from './base/escape.ts';
export { formatCount, LIMITS } from './base/limits.ts';
export { freeFileName, freeName } from './base/names.ts';
export { baseName, folderOf, isUnder, joinPath } from './base/paths.ts';
export { agree, brokersNamed, capitalised, code, listOf, plural, rangesOf } from './base/words.ts';
export * from './domains/access/grid.ts';
export { OPERATIONS_ON } from './domains/access/operations.ts';
export { type Realm, realmsOf } from './domains/access/realms.ts';
export { audienceOf, describeAudience, verdictWord } from './domains/access/summary.ts';
export type * from './domains/access/types.ts';
export { describePattern } from './domains/access/words.ts';
export { isLatest } from './domains/injector/configs/identity.ts';
export type * from './domains/injector/configs/types.ts';
export * from './domains/injector/outline.ts';
export type * from './domains/injector/pods/types.ts';
export * from './domains/kafka/cluster/listener-summary.ts';
export * from './domains/kafka/cluster/port-lanes.ts';
export type * from './domains/kafka/cluster/types.ts';
export * from './domains/kafka/kraft/summary.ts';
export type * from './domains/kafka/kraft/types.ts';
export type * from './domains/kafka/listeners/types.ts';
export type * from './domains/kafka/nodes/types.ts';
export { INSTANCE_LABEL } from './domains/secrets/keys.ts';
export { labelCount, mayBePruned, secretStatus } from './domains/secrets/summary.ts';
export type * from './domains/secrets/types.ts';
export type * from './domains/topics/types.ts';
export { exportArchive, type Imported, importArchive } from './formats/archive.ts';
export * from './formats/disk.ts';
export * from './formats/disk-changes.ts';
export {
  emptyDocument,
  readSaved,
  type Saved,
  toDocument,
  toSaved,
  type WorkspaceDocument,
  writeDocument,
  writeSaved,
} from './formats/document.ts';
export type { Failure, ReadResult } from './formats/failure.ts';
export { decodeLink, encodeLink } from './formats/link.ts';
export { applyPatch, type Journal, type Patch, patchBetween, readJournal } from './formats/patch.ts';
export { recordReleases, releaseDrift } from './formats/releases.ts';
export { acceptNotes, contentDigest, deletedBy, sameContent, showsAllNotes, whatIsNew } from './formats/returned.ts';
export { contentBytes, sameBytes } from './formats/unified-diff.ts';
export { type Blanked, describeChanged, joinBlanked, type Omission } from './model/blanked.ts';
export { NOTHING_DEPLOYED } from './model/deployed.ts';
export { describeEnvironment, type Environment, missingValueOf, PROJECT_FILE } from './model/environment.ts';
export { type ItemDetail, type ItemRef, itemKey, itemRef, problemSubject, type ReportItem } from './model/item.ts';
export * from './model/notes.ts';
export type { Generated, Reach, Refusal, Rewrite } from './model/output.ts';
export type { Area, Fix, Problem, Severity } from './model/problem.ts';
export { findRelease, NEWEST, RELEASES, type Release } from './model/releases/table.ts';
export type { RuleEntry, Sample } from './model/rule.ts';
export { parseNodeIds, SETTING_LABELS } from './model/setting-input.ts';
export { bySeverity, SEVERITIES } from './model/severity.ts';
export {
  BOOTSTRAP_ROW,
  describeRow,
  describeSubject,
  lineageOf,
  parentOf,
  parseSubject,
  rowSubject,
  type SubjectType,
} from './model/subject.ts';
export { describeStep, describeWhy } from './model/trace.ts';
export { describeUnread, type UnreadPart, type UnreadReason } from './model/unread.ts';
export type { Baseline, Settings, Workspace } from './model/workspace.ts';
export { withOnlyFiles } from './model/workspace.ts';
export type { QueryArgs, QueryName, QueryResult } from './queries.ts';
export * from './report/headlines.ts';
export { environmentNamed, environmentsOf, narrowReport } from './report/narrow.ts';
export { allItems, type ItemOf, SECTIONS, type Section } from './report/sections.ts';
export { keepStale } from './report/stale.ts';
export type { EnvironmentSummary, Report, ReportDetail } from './report/types.ts';
export type { Comparison } from './review/live.ts';
export type * from './review/types.ts';
export { applyEdits, editsBetween } from './source/apply.ts';
export { hasYamlName, isPackedChart } from './source/file-types.ts';
export type { DocumentRef, FileLayout, FileRange, Layout, Span, TextEdit, TraceStep, Why } from './source/span.ts';
export { indexAt, isWithin, toFileRange } from './source/span.ts';
export { type Decoded, decodeFile, encodeWindows1252, SKIPPED_FOLDERS } from './workspace/intake.ts';
export type { Placeholder } from './workspace/placeholders.ts';
