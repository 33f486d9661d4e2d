/** Generated text as a chart's template, which a key in one release's values may switch on. */
import { baseName } from '../../base/paths.ts';
import { capitalised } from '../../base/words.ts';

/** `deployRoutesProd` for `routes-prod.yaml`. */
export function switchOf(path: string): string {
  const words =
    baseName(path)
      .replace(/\.ya?ml$/, '')
      .match(/[a-z\d]+/gi) ?? [];
  return `deploy${words.map(capitalised).join('')}`;
}

/** The user's own `{{` stays text. With a `key`, only a release that sets it gets the text. */
export function asTemplate(text: string, key?: string): string {
  const escaped = text.replaceAll('{{', '{{ "{{" }}');
  return key === undefined ? escaped : `{{- if .Values.${key} }}\n${escaped.trimEnd()}\n{{- end }}\n`;
}
