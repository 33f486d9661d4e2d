import { describe, expect, test } from 'vitest';
import { documents } from '../../model/samples.ts';
import { study } from '../../testing/index.ts';
import { withListener } from '../../testing/recipes.ts';
import { listenerGuide } from './guide.ts';

const clientOf = (text, settings = {}) => listenerGuide(study(text, settings), {}).client.text;

function propertiesOf(text, settings = {}) {
  const lines = clientOf(text, settings).split('\n');
  return Object.fromEntries(lines.filter((line) => /^[a-z]/.test(line)).map((line) => line.split(/=(.*)/)));
}

const VERIFY = 'ssl.endpoint.identification.algorithm';
const NAMED = 'advertisedHostTemplate: "b{nodeId}.k.test"';
const START = 'bootstrap: { alternativeNames: ["*.k.test", start.k.test], nodePort: 30000 }';

describe('a `nodeport` listener', () => {
  test.each([
    ['tls: true', ''],
    [`tls: true, configuration: { ${START} }`, ''],
    [`tls: true, configuration: { ${NAMED} }`, ''],
    [`tls: true, configuration: { ${NAMED}, ${START} }`, undefined],
    ['tls: true, configuration: { advertisedHostTemplate: nodes.k.test }', undefined],
    ['tls: false', undefined],
  ])('with %s has host name verification set to %j', (more, value) => {
    expect(propertiesOf(withListener('nodeport', more))[VERIFY]).toBe(value);
  });

  test('starts from a name that the certificates hold', () => {
    const text = withListener('nodeport', `tls: true, configuration: { ${NAMED}, ${START} }`);
    expect(propertiesOf(text)['bootstrap.servers']).toBe('start.k.test:30000');
  });
});

test('a load balancer is reached by its alternative name, and verified', () => {
  const text = withListener('loadbalancer', 'tls: true, configuration: { bootstrap: { alternativeNames: [k.test] } }');
  expect(propertiesOf(text)['bootstrap.servers']).toBe('k.test:9094');
  expect(propertiesOf(text)).not.toHaveProperty([VERIFY]);
});

test.each([
  ['enablePlain: true', 'OAUTHBEARER', 'oauth.client.id='],
  ['enablePlain: true, enableOauthBearer: false', 'PLAIN', 'password="YOUR_ACCESS_TOKEN"'],
  ['enablePlain: true, enableOauthBearer: false, tokenEndpointUri: x', 'PLAIN', 'password="YOUR_CLIENT_SECRET"'],
])('`oauth` with %s uses %s', (options, mechanism, login) => {
  const properties = propertiesOf(withListener('internal', `tls: true, authentication: { type: oauth, ${options} }`));
  expect(properties['sasl.mechanism']).toBe(mechanism);
  expect(properties['sasl.jaas.config']).toContain(login);
});

describe("a user's Secret", () => {
  const withOperator = (type, options) =>
    withListener('internal', `tls: true, authentication: { type: ${type} }`).replace(
      '\nspec:\n',
      `\nspec:\n  entityOperator: { userOperator: { ${options} } }\n`,
    );
  const deployment = (script, env) => `apiVersion: apps/v1
kind: Deployment
metadata: { name: operator }
spec:
  template:
    spec:
      containers:
        - { name: a, image: quay.io/strimzi/operator:1.2.0, args: [${script}_operator_run.sh], env: [${env}] }
`;
  const NO_PKCS12 = '{ name: STRIMZI_PKCS12_KEYSTORE_GENERATION, value: "false" }';

  test.each(['tls', 'scram-sha-512'])('of type %s has the prefix, in the watched namespace', (type) => {
    const text = clientOf(withOperator(type, 'secretPrefix: kafka-, watchedNamespace: apps'));
    expect(text).toContain('kubectl -n apps get secret kafka-YOUR_USER ');
    expect(text).toContain('kubectl -n default get secret main-cluster-ca-cert ');
  });

  test('has a prefix only where no shell could misread it', () => {
    expect(clientOf(withOperator('tls', 'secretPrefix: "a;b"'))).toContain('get secret PREFIX-YOUR_USER ');
  });

  test('follows a standalone User Operator', () => {
    const env = `${NO_PKCS12}, { name: STRIMZI_SECRET_PREFIX, value: u- }, { name: STRIMZI_NAMESPACE, value: apps }`;
    const text = documents(
      withListener('internal', 'tls: true, authentication: { type: tls }'),
      deployment('user', env),
    );
    expect(clientOf(text)).toContain("-n apps get secret u-YOUR_USER -o jsonpath='{.data.user\\.key}'");
  });

  test.each([
    ['1.2', NO_PKCS12, 'PEM'],
    ['1.2', '', 'PKCS12'],
    ['1.0', NO_PKCS12, 'PKCS12'],
  ])('on %s with the variables [%s] gives a %s keystore', (strimzi, env, type) => {
    const text = documents(withOperator('tls', ''), deployment('cluster', env));
    expect(propertiesOf(text, { strimzi })['ssl.keystore.type']).toBe(type);
  });
});
