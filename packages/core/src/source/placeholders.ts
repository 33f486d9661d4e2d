export type Variables = ReadonlyMap<string, string>;

export interface PlaceholderUse {
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

// `${{NAME}}` (OpenShift), `${NAME}` with an optional default (envsubst, Flux, Terraform), and `{{ name }}`.
const PLACEHOLDER = /\$?\{\{([^{}\n]{1,200})\}\}|\$\{([A-Za-z_][\w.]{0,200})(?::?[-=][^{}\n]{0,200})?\}/g;

/** In either style these are a mistyping of Strimzi's own variables, and are judged as written. */
const STRIMZI_VARIABLES = new Set(['nodeId', 'nodePodName']);

function nameOf(braces: string | undefined, dollar: string | undefined): string | undefined {
  const name = dollar ?? braces?.replace(/^-|-$/g, '').trim();
  return name && !STRIMZI_VARIABLES.has(name) ? name : undefined;
}

export function placeholderNames(text: string): string[] {
  if (!text.includes('{{') && !text.includes('${')) return [];
  return [...text.matchAll(PLACEHOLDER)].flatMap((match) => nameOf(match[1], match[2]) ?? []);
}

export const hasPlaceholder = (text: string): boolean => placeholderNames(text).length > 0;

export function fillPlaceholders(text: string, variables: Variables): string {
  return text.replace(PLACEHOLDER, (written: string, braces?: string, dollar?: string) => {
    const name = nameOf(braces, dollar);
    return (name === undefined ? undefined : variables.get(name)) ?? written;
  });
}
