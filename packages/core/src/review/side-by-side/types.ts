export const HEADINGS = ['Listeners', 'Nodes', 'Versions', 'Storage', 'Configuration', 'Topics', 'Access'] as const;
export type Heading = (typeof HEADINGS)[number];

/** `absent`: the environment lacks the resource or the item. `unknown`: it may lack it only because it does not render. */
export type Cell = { state: 'set'; value: string } | { state: 'unset' | 'absent' | 'unknown' };

export interface DifferingRow {
  heading: Heading;
  /** Such as `KafkaTopic orders`. */
  subject: string;
  /** A path from `spec`. Empty for the resource as a whole. */
  field: string;
  /** One for each environment. */
  cells: Cell[];
}

/** Environments side by side. None is taken for the right one. */
export interface SideBySide {
  environments: { name: string; label: string }[];
  rows: DifferingRow[];
  /** What the table does not cover. Backticks mark values. */
  caveats: string[];
}
