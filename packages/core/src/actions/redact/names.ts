/** Telling from a key or a variable's name whether its value is a credential. */

/** Text without any of these has no name that `namesCredential` accepts. */
export const MAY_NAME_CREDENTIAL = /pass|pw|secret|token|cred|key|jaas|auth|info|connection|docker/i;

const CREDENTIAL = /(?:passw(?:or)?d|passphrase|secret|token|credential|apikey)s?$|^(?:pass|pwd?|creds)$/;
const CREDENTIAL_PHRASE =
  /(?:^| )(?:(?:api|access|secret|private|licen[cs]e|account|encryption|signing|master|shared|auth|client|keystore|tls|ssh) ?key(?: (?:data|base|pem|base64|b64))?|jaas(?: conf(?:ig)?)?|user info|connection string|dockerconfigjson|dockercfg)$/;

/** A last word that makes the value a reference to a credential or a setting about one, as in `secretName`. */
const ABOUT_CREDENTIAL = new RegExp(
  `^(?:${[
    'name|namespace|ref|reference|key|id|arn|file|filename|path|dir|directory|location|mount|volume|store|from|source|field',
    'url|uri|endpoint|host|port|server|issuer|audience|scope|claim|header|user|username|role|provider|class|handler|engine',
    'type|kind|group|version|mode|method|mechanism|format|encoding|algorithm|policy|strategy|pattern|regex|prefix|suffix',
    'label|annotation|selector|template|description|title|image|tag|repository|topic|certificate|checksum|operator|generator|if',
    'enabled?|create|required|optional|length|size|count|limit|iteration|ttl|timeout|interval|period|duration|lifetime',
    'expiry|expiration|age|ms|second|minute|hour|day',
  ].join('|')})s?$`,
);

/** Switches, and names that hold the name of a Secret by the habit of charts and operators. */
const NAMES_A_REFERENCE =
  /^(?:use|enable|disable|allow|require|skip) |(?:^| )existing |(?:^| )(?:tls|pull|certs?|certificate|ca|from|password|credentials?|external|k8s|kubernetes) secrets?$|(?:^| )proxy pass$/;
const HOLDS_LABELS = /(?:labels|selector)$/i;
/** Keys that pass a credential's name on to the values below them, as in `secrets.data.db`. */
const WRAPPER = /^(?:data|stringData|env|values?)$/;

/** `database.sslPassword_2` gives `database ssl password`. The domain of a label or an annotation is left off. */
const wordsOf = (name: string): string[] =>
  name
    .slice(name.lastIndexOf('/') + 1)
    .slice(-200)
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .map((word) => word.replace(/(?<!base6?|b6?)\d+$/, ''))
    .filter((word) => word !== '');

export function namesCredential(name: string): boolean {
  if (!MAY_NAME_CREDENTIAL.test(name) || name.startsWith('checksum/')) return false;
  const words = wordsOf(name);
  const phrase = words.join(' ');
  if (NAMES_A_REFERENCE.test(phrase)) return false;
  if (CREDENTIAL_PHRASE.test(phrase)) return true;
  return words.some((word) => CREDENTIAL.test(word)) && !ABOUT_CREDENTIAL.test(words.at(-1) ?? '');
}

/** Whether the value below these keys is a credential. The items of a list have the path of the list. */
export function holdsCredential(path: readonly string[]): boolean {
  const [key = '', parent = ''] = [path.at(-1), path.at(-2)];
  // In Strimzi's `passwordSecret`, `password` is the key to read. A KafkaUser's `status.secret` is a name.
  if (HOLDS_LABELS.test(parent) || parent === 'passwordSecret' || (parent === 'status' && key === 'secret')) {
    return false;
  }
  if (namesCredential(key) || (key === 'auth' && path.includes('auths'))) return true;
  // An ExternalSecret's template is the Secret that it makes.
  if (path.slice(-4, -1).join() === 'target,template,data') return true;
  const owner = path.slice(0, -1).findLast((step) => !WRAPPER.test(step));
  if (owner === undefined || !namesCredential(owner)) return false;
  const words = wordsOf(key);
  return !ABOUT_CREDENTIAL.test(words.at(-1) ?? '') && !NAMES_A_REFERENCE.test(words.join(' '));
}

/** Values that give nothing away, whatever their key: switches, nothing at all, and the paths of mounted files. */
export const isHarmless = (value: string): boolean =>
  /^(?:|true|false|yes|no|on|off|null|~|\{\}|\[\]|\/(?:etc|opt|var|mnt|run|tmp|vault)\/[\w./-]*)$/i.test(value);
