/** Properties for librdkafka, and so for kcat and for the Python, Go and .NET clients that are built on it. */
import type { Generated } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Access } from './access.ts';
import { connectionBlocks } from './client.ts';
import {
  block,
  custom,
  type Login,
  OWN_CERTIFICATE,
  oauthLogin,
  passwordSource,
  secretReader,
  userNameOf,
} from './credentials.ts';
import { fileNameOf } from './plan.ts';

const sasl = (mechanism: string, user: string, password: string): string[] => [
  `sasl.mechanism=${mechanism}`,
  `sasl.username=${user}`,
  `sasl.password=${password}`,
];

function certificate(index: WorkspaceIndex, access: Access, login: Login | undefined): string {
  const read = secretReader(index, access, login);
  const source = login?.isExternal
    ? [`${OWN_CERTIFICATE}${userNameOf(login)}.`]
    : [
        `The certificate and key of ${userNameOf(login)} are in its Secret:`,
        `${read('user.crt')} > user.crt`,
        `${read('user.key')} > user.key`,
      ];
  return block(source, 'ssl.certificate.location=user.crt', 'ssl.key.location=user.key');
}

function oauth(access: Access): string {
  const login = oauthLogin(access.field.get('authentication'));
  if (login.mechanism === null) return block(login.comments);
  if (login.mechanism === 'PLAIN') return block(login.comments, ...sasl('PLAIN', login.user, login.password));
  return block(
    [...login.comments, 'The library must be built with OIDC support.'],
    'sasl.mechanism=OAUTHBEARER',
    'sasl.oauthbearer.method=oidc',
    'sasl.oauthbearer.client.id=YOUR_CLIENT_ID',
    'sasl.oauthbearer.client.secret=YOUR_CLIENT_SECRET',
    'sasl.oauthbearer.token.endpoint.url=YOUR_TOKEN_ENDPOINT',
  );
}

function credentials(index: WorkspaceIndex, access: Access, login: Login | undefined): string[] {
  const type = access.listener.detail.authentication;
  if (type === null) return [];
  if (type === 'tls') return [certificate(index, access, login)];
  if (type === 'scram-sha-512')
    return [block(passwordSource(index, access, login), ...sasl('SCRAM-SHA-512', userNameOf(login), 'YOUR_PASSWORD'))];
  return [type === 'oauth' ? oauth(access) : custom(access)];
}

export function librdkafkaProperties({ index }: Analysis, access: Access, login?: Login): Generated {
  const dialect = {
    trust: ['ssl.ca.location=ca.crt'],
    noHostVerification: 'ssl.endpoint.identification.algorithm=none',
  };
  const text = [...connectionBlocks(access, dialect), ...credentials(index, access, login)].join('\n');
  const off = dialect.noHostVerification;
  return {
    ok: true,
    text,
    fileName: fileNameOf(access, 'librdkafka.conf'),
    destination: 'Give it to `kcat -F`, or set its keys in a Python, Go or .NET client that is built on librdkafka.',
    notes: text.includes(off) ? [`kcat skips one line of a file, so also give it \`-X ${off}\`.`] : [],
  };
}
