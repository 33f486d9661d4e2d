/** Bounds on the work that any input can cause. Past one, that part gets a `limit` problem and the rest goes on. */
export const LIMITS = {
  fileCharacters: 12_000_000,
  workspaceCharacters: 40_000_000,
  pathCharacters: 1_000,
  documentsPerFile: 50_000,
  tokensPerDocument: 1_000_000,
  nesting: 100,
  /** Values that aliases add to one document, counted as if each alias were written out. */
  aliasedValues: 100_000,
  /** Pools in one report, each counted once for every Kafka that takes it. */
  poolUses: 100_000,
  nodesPerCluster: 10_000,
  /** IDs looked at while following one cluster's ID annotations. */
  nodeIdSteps: 2_000_000,
  /** Nodes and broker addresses in one report. */
  tableRows: 250_000,
  formulaCharacters: 1_000,
  formulaNesting: 50,
  patternCharacters: 20_000,
  /** Steps of an exclusion pattern on one label key, and of all patterns in one analysis. */
  regexStepsPerKey: 1_000_000,
  regexSteps: 10_000_000,
  /** Kustomizations in one build, each counted every time that it is listed, and how deep they may nest. */
  kustomizations: 5_000,
  kustomizeDepth: 100,
  /** Work in one build. Passing one resource through one transformer is a step, and changing it costs by its size. */
  kustomizeSteps: 2_000_000,
  kustomizeValues: 1_000_000,
  /** Items of a list that is merged by key, and field specs of one transformer. */
  kustomizeListItems: 2_000,
  inheritanceDepth: 1_000,
  /** Items that all configs inherit, and likewise items that injection places in all pods. */
  sidecarItems: 2_000_000,
  /** Steps of one Helm template with all that it includes, and of all templates of a release. */
  templateSteps: 3_000_000,
  releaseSteps: 10_000_000,
  /** Any one text that a template makes, and all that a release's templates put out. */
  templateCharacters: 10_000_000,
  /** Blocks and brackets inside each other, in one file and through all includes. */
  templateNesting: 200,
  templateDepth: 800,
  chartsPerRelease: 500,
  /** What the packed subcharts of a release may unpack to. */
  packedChartBytes: 20_000_000,
  /** Schema problems of one resource that come with fixes. Later ones get theirs once these are gone. */
  fixesPerResource: 100,
  environments: 1_000,
  problems: 20_000,
  /** A link's packed data. Chromium opens no address over 2 MiB. */
  linkCharacters: 2_000_000,
  /** What a link, and a ZIP, may unpack to. */
  linkBytes: 20_000_000,
  archiveBytes: 100_000_000,
} as const;

export const formatCount = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');
