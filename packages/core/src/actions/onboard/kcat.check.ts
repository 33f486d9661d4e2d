/** librdkafka itself, in kcat, reads the settings. `-X dump` prints them and exits, so no broker is contacted. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { study } from '../../testing/index.ts';
import { onboard, ROLES, SECURED } from '../../testing/onboarding.ts';

const folder = mkdtempSync(join(tmpdir(), 'slipway-kcat-'));
afterAll(() => rmSync(folder, { recursive: true }));

function dump(text: string, flags: readonly string[] = []) {
  const path = join(folder, 'client.conf');
  writeFileSync(path, text);
  const { error, status, stdout, stderr } = spawnSync('kcat', ['-F', path, ...flags, '-X', 'dump'], {
    encoding: 'utf8',
  });
  if (error) throw new Error(`kcat must be installed: ${error.message}`);
  return { ok: status === 0, stdout, stderr };
}

const settingsFor = (text: string, form: object) => onboard(study(text), form).clients;

/** The names under which librdkafka prints the keys that it takes as aliases. */
const PRINTED_AS = {
  'bootstrap.servers': 'metadata.broker.list',
  'sasl.mechanism': 'sasl.mechanisms',
  acks: 'request.required.acks',
};

const OPEN = SECURED.replace('    authorization: { type: simple }\n', '');
const PLAIN = SECURED.replace('type: oauth,', 'type: oauth, enableOauthBearer: false, enablePlain: true,');

const CASES = [
  ['scram', SECURED],
  ['mutual', SECURED],
  ['token', PLAIN],
  ['open', OPEN],
] as const;

test.each(ROLES.flatMap((role) => CASES.map(([listener, text]) => ({ role, listener, text }))))(
  'takes the settings of a $role on $listener',
  ({ role, listener, text }) => {
    const { text: settings, notes } = settingsFor(text, { role, listener }).librdkafka;
    const flags = notes.flatMap((note) => /`(-X \S+)`/.exec(note)?.[1].split(' ') ?? []);
    const { ok, stdout, stderr } = dump(settings, flags);
    expect(ok, stderr).toBe(true);
    const properties = [...settings.matchAll(/^([\w.]+)=(.*)$/gm)];
    expect(properties.length).toBeGreaterThan(3);
    // It takes `acks` for each topic, and prints only the defaults of those.
    for (const [, key, value] of properties.filter(([, name]) => name !== 'acks')) {
      expect(stdout.toLowerCase()).toContain(`\n${PRINTED_AS[key] ?? key} = ${value}\n`.toLowerCase());
    }
  },
);

test('knows each key of OIDC, even in a build that lacks it', () => {
  const lines = settingsFor(SECURED, { listener: 'token' }).librdkafka.text.match(/^sasl\..*$/gm);
  expect(lines).toHaveLength(5);
  for (const line of lines) {
    const { ok, stderr } = dump(`${line}\n`);
    expect(ok || stderr.includes('not supported in this build'), stderr).toBe(true);
  }
});

test('refuses the settings for Java, an unknown key and a wrong value', () => {
  for (const text of [settingsFor(SECURED, {}).java.text, 'sasl.oauthbearer.client=a\n', 'security.protocol=TLS\n']) {
    const { ok, stderr } = dump(text);
    expect([ok, stderr.includes('not supported in this build')]).toEqual([false, false]);
  }
});
