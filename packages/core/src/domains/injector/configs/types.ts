import type { ItemDetail } from '../../../model/item.ts';
import type { Span, Why } from '../../../source/span.ts';

/** Items are as written, and absent lists are empty. */
export interface ResolvedSidecar {
  containers: object[];
  initContainers: object[];
  volumes: object[];
  env: object[];
  volumeMounts: object[];
  hostAliases: object[];
  hostNetwork: boolean;
  hostPID: boolean;
  serviceAccountName: string;
}

/** One for each config, from a file or a ConfigMap entry. */
export interface Sidecar {
  /** Null for plain files. */
  environment: string | null;
  file: string;
  /** Its key in the ConfigMap's data. */
  entry: string | null;
  name: string | null;
  version: string | null;
  /** Null: it cannot be loaded. */
  resolved: ResolvedSidecar | null;
  detail: SidecarDetail;
}

export type ListKey = 'containers' | 'initContainers' | 'env' | 'volumes' | 'volumeMounts' | 'hostAliases';
export type SettingKey = 'serviceAccountName' | 'hostNetwork' | 'hostPID';

/** Where an item or a setting is written. A config's descendants share its origins. */
export interface Origin {
  /** The item's `name`, a host alias's `ip`, or the setting's key. */
  readonly name: string;
  readonly span: Span;
  /** What it took the place of in an ancestor. */
  readonly replaces: Span | null;
  /** Why the API server would refuse any pod that gets it, as a clause. */
  readonly defect: string | null;
}

/** Each list runs parallel to the one in `resolved`. A setting is null where no config of the chain decides it. */
export type Origins = { readonly [Key in ListKey]: readonly Origin[] } & {
  readonly [Key in SettingKey]: Origin | null;
};

/** One config of an inheritance chain. */
export interface ChainLink {
  readonly id: string;
  /** `name:version` in its own letter case, or its file or entry where it has no name. */
  readonly label: string;
  readonly span: Span;
}

export interface SidecarDetail extends ItemDetail, ChainLink {
  /** Unique in a report: its path, and for an entry also its ConfigMap and key. */
  readonly id: string;
  /** Lower-case `name:version`, which is what a request must match. */
  readonly identity: string | null;
  /** All of its text. */
  readonly extent: Span;
  /** The name of the ConfigMap that holds it. */
  readonly configMap: string | null;
  /** `parent` is the ID of the config that the path leads to, if it leads to one. */
  readonly inherits: { readonly path: string; readonly span: Span; readonly parent: string | null } | null;
  /** Its ancestors from the root down, then itself. Only itself where it cannot be loaded. */
  readonly chain: readonly ChainLink[];
  /** Null with `resolved`. */
  readonly origins: Origins | null;
  /** It only inherits, so it works as another name for its parent. */
  readonly link: boolean;
  /** Why it cannot be loaded. */
  readonly failure: Why | null;
  /** The config of the same identity that requests get in its place. */
  readonly shadowedBy: ChainLink | null;
  /** What the released injector does with it, where that is not as designed. */
  readonly released: Why | null;
}
