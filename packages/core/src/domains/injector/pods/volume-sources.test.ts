import { expect, test } from 'vitest';
import { codesOf, study } from '../../../testing/index.ts';
import { LOGS } from '../configs/examples.ts';

const pod = (place: string) =>
  `apiVersion: v1\nkind: Pod\nmetadata: { name: web, ${place} annotations: { injector.tumblr.com/request: logs } }\nspec:\n  containers: [{ name: app, image: app }]\n`;

const secret = (place: string) => `apiVersion: v1\nkind: Secret\nmetadata: { name: keys, ${place} }\n`;

const [HERE, THERE] = ['namespace: shop,', 'namespace: tools,'];
const VOLUME = 'secret: { secretName: keys }';
const COPIED = 'annotations: { replicator.v1.mittwald.de/replicate-to: shop }';

test.each([
  [VOLUME, HERE, [THERE], true],
  ['projected: { sources: [{ secret: { name: keys } }] }', HERE, [THERE], true],
  ['secret: { secretName: keys, optional: true }', HERE, [THERE], false],
  ['configMap: { name: keys }', HERE, [THERE], false],
  [VOLUME, HERE, [THERE, HERE], false],
  [VOLUME, HERE, [`${THERE} ${COPIED}`], false],
  [VOLUME, HERE, [''], false],
  [VOLUME, HERE, [], false],
  [VOLUME, '', [THERE], false],
])('a volume with %s, for a pod with { %s } and Secrets with %j', (volume, place, secrets, warns) => {
  const files = {
    'logs.yaml': `${LOGS}volumes:\n  - name: keys\n    ${volume}\n`,
    'web.yaml': [pod(place), ...secrets.map(secret)].join('---\n'),
  };
  expect(codesOf(study(files)).includes('volume-source-elsewhere')).toBe(warns);
});
