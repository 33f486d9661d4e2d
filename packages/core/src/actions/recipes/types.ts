import type { ItemRef } from '../../model/item.ts';
import type { Generated } from '../../model/output.ts';
import type { Fix } from '../../model/problem.ts';

export type ListenerRecipe = 'tls-routes' | 'tcp-routes' | 'nginx-tcp';

/** Picks one listener. Parts may be left out for as long as only one listener fits. */
export interface ListenerChoice {
  /** `NAME` or `NAMESPACE/NAME`. */
  cluster?: string;
  listener?: string;
  /** The cluster, as the studio names it. Unlike `cluster`, it tells namesakes apart. */
  item?: ItemRef;
}

/** An empty text counts as not set. */
export interface RecipeOptions {
  gatewayName?: string;
  gatewayClass?: string;
  gatewayNamespace?: string;
  bootstrapHost?: string;
  bootstrapPort?: number | string;
  /** Of the routes: `v1`, the default, or `v1alpha2`. */
  apiVersion?: string;
  controllerNamespace?: string;
  controllerService?: string;
}

export type OptionName = keyof RecipeOptions;

export type RecipeArgs = ListenerChoice & RecipeOptions;

export interface GuideArgs extends RecipeArgs {
  /** With `direct`, clients connect to what Strimzi makes. The default is what suits the listener. */
  recipe?: ListenerRecipe | 'direct';
}

/** An option as it is in effect. */
export interface OptionValue {
  readonly value: string;
  /** `files`: from the Kafka, or from routes and Gateways in the workspace. */
  readonly from: 'option' | 'files' | 'default' | 'placeholder';
  /** Why what was given cannot be used. `value` is then as if it had not been given. */
  readonly error?: string;
}

/** Something that clients still need, beside the generated YAML. */
export interface Advice {
  message: string;
  fixes: Fix[];
}

/** A host that clients connect to. */
export interface NameNeeded {
  host: string;
  /** Such as `Bootstrap` or `Brokers 0–2`. */
  usedBy: string;
  /** Where its DNS record must point. Null where none is needed. */
  pointsTo: string | null;
  /** `issued`: Strimzi puts it in the certificates. `own`: the user's certificate must hold it. Null without TLS. */
  certificate: 'issued' | 'own' | 'missing' | null;
  placeholder: boolean;
}

export interface Names {
  rows: NameNeeded[];
  /** Sentences on DNS and certificates as a whole. */
  notes: string[];
}

/** All that it takes to reach one listener. */
export interface Guide {
  ok: true;
  recipe: ListenerRecipe | 'direct';
  /** One sentence that says how clients connect. */
  summary: string;
  /** Those that apply to this recipe and listener. */
  options: Partial<Record<OptionName, OptionValue>>;
  advice: Advice[];
  client: Generated;
  names: Names;
}

export interface Drawing {
  ok: true;
  recipe: Guide['recipe'];
  /** A whole SVG document, with no script and no reference to anything outside it. */
  svg: string;
  width: number;
  height: number;
  fileName: string;
  /** The path in words. */
  description: string;
}
