import { readFileSync } from 'node:fs';
import { analyze } from '@slipway/core';
import { expect, test } from 'vitest';
import { ROOT } from '../../testing/index.ts';
import { accessSection } from './access.ts';

const read = (name) => readFileSync(`${ROOT}/app/session/examples/who-reads-what/${name}`, 'utf8');
const files = Object.fromEntries(['access.yaml', 'kafka.yaml', 'topics.yaml'].map((name) => [name, read(name)]));
const print = (given) =>
  accessSection(analyze({ files: given }))
    .join('\n')
    .trimEnd();

test('lists who can write and read each topic, and the listeners of each user', () => {
  expect(print(files)).toMatchInlineSnapshot(`
    "Access
      kafka/shop: On \`shop\`, ACLs decide what 3 users can do with 3 topics.
        TOPIC                  PARTITIONS  REPLICAS  CAN LOSE  WRITE               READ
        shop.orders            12          3         1         admin and checkout  admin and analytics
        shop.payments          6           3         1         admin and checkout  admin and checkout
        shop.shipments         6           3         1         admin               admin and analytics
        shop.* (not declared)                                  admin               admin and analytics

        USER       PRINCIPAL    LISTENERS  BESIDE TOPICS
        admin      CN=admin     apps       anything, as a super user
        analytics  analytics    partners   Read, Describe on groups that start with analytics-
        checkout   CN=checkout  apps       Read, Describe on group checkout"
  `);
});

test('names no user where another authorizer decides', () => {
  const custom = files['kafka.yaml'].replace(
    'simple',
    'custom\n      authorizerClass: a.B\n      supportsAdminApi: true',
  );
  expect(print({ ...files, 'kafka.yaml': custom })).toMatch(/shop\.orders +12 +3 +1 +not known +not known/);
});

test('says nothing of a cluster with no user and no topic', () => {
  expect(print({ 'kafka.yaml': files['kafka.yaml'] })).toBe('');
});
