/** The `oauth` listeners and `keycloak` authorization of API version `v1beta2`. */

import { code, listOf } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import type { Field } from '../../../source/field.ts';
import type { ClusterModel } from '../cluster/resolve.ts';
import type { ListenerSpec } from '../listeners/spec.ts';
import { kafkaSpec, REFUSED } from './parts.ts';
import { incompleteKeycloak, invalidOauth } from './rules/exposure.ts';

const JWKS = 'jwksEndpointUri';
const INTROSPECTION = 'introspectionEndpointUri';
const [DEFAULT_EXPIRY, DEFAULT_REFRESH, LEAST_GAP] = [360, 300, 60];

/** Where it is reported, what is wrong, and the way out. */
type Breach = readonly [key: string, fault: string, remedy: string];

/** A flag that is left out has its default. One that is hidden is neither on nor off. */
const flagOf = (field: Field, byDefault: boolean): boolean | undefined => (field.exists ? field.bool : byDefault);

function omissions(auth: Field): (Breach | false)[] {
  const has = (key: string): boolean => auth.get(key).exists;
  const needs = (key: string, other: string, applies = has(key)): Breach | false =>
    applies && !has(other) && [key, `has ${code(key)} without ${code(other)}`, 'Add the one, or remove the other.'];
  const timers = ['jwksRefreshSeconds', 'jwksExpirySeconds', 'jwksMinRefreshPauseSeconds'];
  return [
    flagOf(auth.get('enableOauthBearer'), true) === false &&
      flagOf(auth.get('enablePlain'), false) === false && [
        'enableOauthBearer',
        'offers no SASL mechanism',
        'Turn `enableOauthBearer` or `enablePlain` on.',
      ],
    !has(JWKS) &&
      !has(INTROSPECTION) && ['type', 'has no way to check a token', `Add \`${JWKS}\` or \`${INTROSPECTION}\`.`],
    flagOf(auth.get('checkIssuer'), true) === true &&
      !has('validIssuerUri') && ['type', 'has no `validIssuerUri`', 'Add it, or set `checkIssuer: false`.'],
    needs('checkAudience', 'clientId', auth.get('checkAudience').bool === true),
    needs(INTROSPECTION, 'clientId'),
    needs(INTROSPECTION, 'clientSecret'),
    needs('userInfoEndpointUri', INTROSPECTION),
    needs('validTokenType', INTROSPECTION),
    ...timers.map((key) => needs(key, JWKS)),
  ];
}

function conflicts(auth: Field, partial: boolean): (Breach | false)[] {
  const isOff = (key: string): boolean => auth.get(key).bool === false;
  const excludes = (key: string, other: string, present: boolean): Breach | false =>
    isOff(key) && present && [key, `has ${code(`${key}: false`)} together with ${code(other)}`, 'Remove one of them.'];
  const seconds = (key: string, byDefault: number): number =>
    auth.get(key).exists || partial ? (auth.get(key).int ?? Number.NaN) : byDefault;
  const [expiry, refresh] = [
    seconds('jwksExpirySeconds', DEFAULT_EXPIRY),
    seconds('jwksRefreshSeconds', DEFAULT_REFRESH),
  ];
  return [
    excludes('accessTokenIsJwt', JWKS, auth.get(JWKS).exists),
    excludes('checkAccessTokenType', 'accessTokenIsJwt: false', isOff('accessTokenIsJwt')),
    excludes('checkAccessTokenType', INTROSPECTION, auth.get(INTROSPECTION).exists),
    ...['connectTimeoutSeconds', 'readTimeoutSeconds'].map(
      (key): Breach | false =>
        (auth.get(key).int ?? 1) <= 0 && [key, `has a ${code(key)} that is not above zero`, 'Raise it.'],
    ),
    expiry > 0 &&
      expiry < refresh + LEAST_GAP && [
        auth.get('jwksExpirySeconds').exists ? 'jwksExpirySeconds' : 'jwksRefreshSeconds',
        `fetches its keys every ${refresh} seconds and trusts them for ${expiry}`,
        `Set \`jwksExpirySeconds\` to at least ${refresh + LEAST_GAP}.`,
      ],
  ];
}

function checkListener({ field, name }: ListenerSpec, partial: boolean): Finding[] {
  const auth = field.get('authentication');
  if (auth.get('type').text !== 'oauth') return [];
  const breaches = [...(partial ? [] : omissions(auth)), ...conflicts(auth, partial)];
  return breaches.flatMap((breach) => {
    if (!breach) return [];
    const [key, fault, remedy] = breach;
    return invalidOauth.at(auth.get(key), `The \`oauth\` listener ${code(name)} ${fault}, ${REFUSED}. ${remedy}`);
  });
}

function checkKeycloak(model: ClusterModel): Finding[] {
  const authorization = kafkaSpec(model).get('authorization');
  const type = authorization.get('type');
  if (type.text !== 'keycloak' || model.facts.kafka.fragment) return [];
  const listeners = kafkaSpec(model).get('listeners');
  const mayBeOauth = (listener: Field): boolean => {
    const auth = listener.get('authentication');
    return listener.unknown || auth.unknown || auth.get('type').unknown || auth.get('type').text === 'oauth';
  };
  const missing = [
    ...(listeners.isList && !listeners.items.some(mayBeOauth) ? ['a listener with `oauth` authentication'] : []),
    ...['clientId', 'tokenEndpointUri'].filter((key) => !authorization.get(key).exists).map(code),
  ];
  const message = `\`keycloak\` authorization lacks ${listOf(missing)}, ${REFUSED}. Add what is missing.`;
  return missing.length > 0 ? [incompleteKeycloak.at(type, message)] : [];
}

export function checkOauth(model: ClusterModel): Finding[] {
  const { kafka, release } = model.facts;
  // `v1` has neither type, which the field checks report.
  if (kafka.version === 'v1' || !release.apiVersions.includes('v1beta2')) return [];
  return [...model.tables.flatMap(({ spec }) => checkListener(spec, kafka.fragment)), ...checkKeycloak(model)];
}
