/** Tells by a file's name, and then by its text, whether it is meant as YAML. */
import { baseName } from '../base/paths.ts';

const YAML_NAME = /\.ya?ml(?:\.\w+)?$/i;
const MARKDOWN = /\.(?:md|markdown)(?:\.(?:(?:go)?tmpl|tpl|j2))?$/i;
const BINARY =
  /\.(?:png|jpe?g|gif|webp|ico|pdf|zip|t?gz|xz|bz2|zst|tar|jar|class|pyc|o|a|so|dll|exe|wasm|woff2?|ttf|p12|jks|mp[34])$/i;
const SOURCE_CODE =
  /(?:\.(?:[cm]?[jt]sx?|go|py|rb|rs|java|kts?|scala|groovy|gradle|cs|c|cc|cpp|h|hpp|php|swift|lua|pl|sql|proto|(?:ba|z)?sh|bats|ps1|bat|cmd|tf|tfvars|tfstate|hcl|nix|cue|(?:json|lib)sonnet|rego|bzl|mk|adoc|asciidoc|rst|mdx|tex|html?|xml|svg|s?css|vue|svelte|toml|ipynb|snap|map|patch|diff)|(?:^|\/)(?:Make|Docker|Jenkins|Tilt|Vagrant)file)$/i;
/** What kustomize, Helm, git and Slipway itself read beside the manifests. */
const SUPPORT =
  /(?:^|\/)(?:NOTES\.txt|\.(?:helm|git)ignore|(?:Chart|requirements)\.lock|values\.schema\.json|\.env(?:\.[\w-]+)?)$|(?<!\.ya?ml)\.(?:tpl|env|properties)$/;
const PACKED_CHART = /(?:^|\/)charts\/[^/]+\.tgz$/;

export const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

export const isKustomization = (path: string): boolean => KUSTOMIZATION_NAMES.includes(baseName(path));
export const isChartFile = (path: string): boolean => baseName(path) === 'Chart.yaml';
export const hasYamlName = (path: string): boolean => YAML_NAME.test(path);
export const isMarkdownFile = (path: string): boolean => MARKDOWN.test(path);
export const isBinaryFile = (path: string): boolean => BINARY.test(path);
export const isSourceCode = (path: string): boolean => SOURCE_CODE.test(path);
/** A workspace holds it as the base64 of its bytes. */
export const isPackedChart = (path: string): boolean => PACKED_CHART.test(path);
export const isSupportFile = (path: string): boolean => SUPPORT.test(path) || isPackedChart(path);

/** Its name says that it is something else, whatever it holds. */
export const isNeverYaml = (path: string): boolean => isSupportFile(path) || isSourceCode(path);

const KNOWN_KEY =
  /(?:^|\n)\uFEFF?(?:name|inherits):|(?:^|[\s{,+`])"?(?:apiVersion|kind|listeners|entityOperator|containers|tls)"?:/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes, and the NULs of misread UTF-16.
const NOISE = /\0|\x1b\[[\d;]*m/g;
/** Names under which people save whatever they copied. */
const FREE_TEXT = /(?:^|\/)[^./]+$|\.(?:txt|text|log|out|md|markdown|j2|jinja2?|tmpl|template)$/i;
const YAML_START = /^\s*(?:[-{[%`]|["']?[\w./-]+["']?:(?:\s|$))/;

export function isMeantAsYaml(path: string, text: string): boolean {
  if (isNeverYaml(path)) return false;
  if (hasYamlName(path) || /(?:^|\/)Kustomization$/.test(path)) return true;
  const plain = text.replace(NOISE, '');
  if (plain.startsWith('#!') || !KNOWN_KEY.test(plain)) return false;
  return FREE_TEXT.test(path) || YAML_START.test(plain.slice(0, 20_000).replace(/^\uFEFF?[ \t]*#.*$/gm, ''));
}
