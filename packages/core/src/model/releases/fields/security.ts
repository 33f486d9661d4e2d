/** Authentication on a listener, and authorization in the brokers. */
import {
  all,
  atLeast,
  BETA,
  FLAG,
  FREE_MAP,
  INTEGER,
  listOf,
  object,
  oneOf,
  REQUIRED,
  retired,
  TEXT,
  TEXTS,
} from './build.ts';
import type { Choice } from './shape.ts';

const SECRET_ENTRY = object('a Secret reference', {
  secretName: [TEXT, 'The Secret, in the same namespace.', REQUIRED],
  key: [TEXT, 'The entry to read.', REQUIRED],
});

const TRUSTED_CERTIFICATES = listOf(
  object(
    'a trusted certificate',
    {
      secretName: [TEXT, 'The Secret, in the same namespace.', REQUIRED],
      certificate: [TEXT, 'The entry that holds the certificate.', { required: { until: '0.41' } }],
      pattern: [TEXT, 'A glob for several entries, such as `*.crt`.', { since: '0.42' }],
    },
    [{ rule: 'one-of', keys: ['certificate', 'pattern'], since: '0.42' }],
  ),
);

const replacedByCustom = (value: string, doc: string, since: string): Choice => ({
  value,
  doc,
  api: 'beta',
  deprecated: { since, advice: 'Configure the same plug-in with `type: custom`.' },
});

const OAUTH = all(
  { ...BETA, types: ['oauth'] },
  {
    validIssuerUri: [TEXT, 'The issuer that tokens must name.'],
    checkIssuer: [FLAG, 'Refuse tokens of other issuers.'],
    checkAudience: [FLAG, 'Refuse tokens whose audience lacks `clientId`.'],
    checkAccessTokenType: [FLAG, 'Refuse tokens that are not marked as access tokens.'],
    validTokenType: [TEXT, 'The token type that introspection must report.'],
    accessTokenIsJwt: [FLAG, '`false` for opaque tokens.'],
    customClaimCheck: [TEXT, 'A JsonPath filter that tokens must pass.'],
    jwksEndpointUri: [TEXT, 'Where the signing keys are published, for checking tokens locally.'],
    jwksExpirySeconds: [atLeast(1), 'How long fetched keys stay trusted.'],
    jwksRefreshSeconds: [atLeast(1), 'How often the keys are fetched.'],
    jwksMinRefreshPauseSeconds: [atLeast(0), 'The shortest time between two fetches.'],
    jwksIgnoreKeyUse: [FLAG, 'Also accept keys that are not marked for signing.'],
    enableECDSA: [FLAG, 'Accept elliptic-curve signatures.', retired('0.38', 'They are always accepted; remove it.')],
    introspectionEndpointUri: [TEXT, 'Where to ask whether a token is valid.'],
    userInfoEndpointUri: [TEXT, 'Where to ask for the user, if introspection does not say.'],
    tokenEndpointUri: [TEXT, 'Where the broker gets tokens for clients that use PLAIN.'],
    clientId: [TEXT, "The broker's own ID at the authorization server."],
    clientSecret: [SECRET_ENTRY, "The broker's own secret at the authorization server."],
    clientAudience: [TEXT, 'The audience that the broker asks for.'],
    clientScope: [TEXT, 'The scope that the broker asks for.'],
    clientGrantType: [TEXT, 'The grant type that the broker asks for.', { since: '0.48' }],
    serverBearerTokenLocation: [TEXT, 'A file with a token for calls to the authorization server.', { since: '0.43' }],
    userNameClaim: [TEXT, 'The claim that names the user.'],
    userNamePrefix: [TEXT, 'Put before that name.', { since: '0.43' }],
    fallbackUserNameClaim: [TEXT, 'The claim to use when `userNameClaim` is absent.'],
    fallbackUserNamePrefix: [TEXT, 'Put before a name from the fallback claim.'],
    groupsClaim: [TEXT, "A JsonPath to the user's groups."],
    groupsClaimDelimiter: [TEXT, 'What separates groups given as one string.'],
    enableOauthBearer: [FLAG, 'Offer SASL OAUTHBEARER.'],
    enablePlain: [FLAG, 'Offer SASL PLAIN, for clients without OAuth support.'],
    maxSecondsWithoutReauthentication: [INTEGER, 'How long a session lasts before it must show a token again.'],
    tlsTrustedCertificates: [TRUSTED_CERTIFICATES, 'Certificates to trust for the authorization server.'],
    disableTlsHostnameVerification: [FLAG, 'Skip the check of its host name.'],
    connectTimeoutSeconds: [INTEGER, 'How long connecting to it may take.'],
    readTimeoutSeconds: [INTEGER, 'How long its answer may take.'],
    httpRetries: [INTEGER, 'How often a failed call is repeated.'],
    httpRetryPauseMs: [INTEGER, 'The wait before each repeat.'],
    includeAcceptHeader: [FLAG, 'Send an `Accept` header.'],
    failFast: [FLAG, 'Stop the broker if the server cannot be reached at start.'],
    enableMetrics: [FLAG, 'Collect OAuth metrics.'],
  },
);

export const AUTHENTICATION = object("a listener's `authentication`", {
  type: [
    oneOf(
      { value: 'tls', doc: 'Client certificates. The listener needs `tls: true`.' },
      { value: 'scram-sha-512', doc: 'A user name and a password.' },
      replacedByCustom('oauth', 'OAuth 2.0 tokens.', '0.49'),
      { value: 'custom', doc: 'Any mechanism that Kafka can load, set up under `listenerConfig`.' },
    ),
    'How clients prove who they are.',
    REQUIRED,
  ],
  sasl: [FLAG, 'Use SASL on this listener.', { types: ['custom'] }],
  listenerConfig: [FREE_MAP, 'Kafka settings for this listener alone, without their prefix.', { types: ['custom'] }],
  secrets: [
    listOf(SECRET_ENTRY),
    'Secrets to mount for the mechanism.',
    { ...retired('0.46', 'Mount them as volumes of the pod template.'), types: ['custom'] },
  ],
  ...OAUTH,
});

export const AUTHORIZATION = object('`authorization`', {
  type: [
    oneOf(
      { value: 'simple', doc: "Kafka's own ACLs, which KafkaUsers can manage." },
      replacedByCustom('opa', 'Open Policy Agent decides.', '0.46'),
      replacedByCustom('keycloak', 'Keycloak decides.', '0.49'),
      { value: 'custom', doc: 'The class named by `authorizerClass` decides.' },
    ),
    'What decides whether a request is allowed.',
    REQUIRED,
  ],
  superUsers: [TEXTS, 'Users who may do anything. One with a certificate is written `CN=name`.'],
  authorizerClass: [TEXT, 'The Java class of the authorizer.', { types: ['custom'] }],
  supportsAdminApi: [FLAG, 'The authorizer can store ACLs, so KafkaUsers may have them.', { types: ['custom'] }],
  ...all(
    { ...BETA, types: ['opa', 'keycloak'] },
    {
      tlsTrustedCertificates: [TRUSTED_CERTIFICATES, 'Certificates to trust for the server that decides.'],
      enableMetrics: [FLAG, 'Collect metrics of the authorizer.'],
    },
  ),
  ...all(
    { ...BETA, types: ['opa'] },
    {
      url: [TEXT, 'The address of the policy.'],
      allowOnError: [FLAG, 'Allow requests when the agent cannot answer.'],
      expireAfterMs: [INTEGER, 'How long a decision is remembered.'],
      initialCacheCapacity: [INTEGER, 'Room for decisions at start.'],
      maximumCacheSize: [INTEGER, 'The most decisions to remember.'],
    },
  ),
  ...all(
    { ...BETA, types: ['keycloak'] },
    {
      clientId: [TEXT, 'The Keycloak client that holds the permissions.'],
      tokenEndpointUri: [TEXT, 'Where grants are fetched.'],
      delegateToKafkaAcls: [FLAG, "Try Kafka's ACLs when Keycloak denies."],
      disableTlsHostnameVerification: [FLAG, 'Skip the check of its host name.'],
      connectTimeoutSeconds: [atLeast(1), 'How long connecting to it may take.'],
      readTimeoutSeconds: [atLeast(1), 'How long its answer may take.'],
      httpRetries: [atLeast(0), 'How often a failed call is repeated.'],
      includeAcceptHeader: [FLAG, 'Send an `Accept` header.'],
      grantsAlwaysLatest: [FLAG, 'Fetch grants anew for each session.'],
      grantsGcPeriodSeconds: [atLeast(1), 'How often unused grants are cleared.'],
      grantsMaxIdleTimeSeconds: [atLeast(1), 'How long unused grants are kept.'],
      grantsRefreshPeriodSeconds: [atLeast(0), 'How often grants are fetched again.'],
      grantsRefreshPoolSize: [atLeast(1), 'The threads that fetch them.'],
    },
  ),
});
