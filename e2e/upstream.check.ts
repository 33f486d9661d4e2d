/** Real files, opened in the browser. They live outside the project, in `SLIPWAY_SHARED`. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './studio.ts';

const UPSTREAM = join(process.env.SLIPWAY_SHARED ?? join(import.meta.dirname, '../../shared'), 'upstream');

function filesIn(folder, pattern) {
  const names = readdirSync(join(UPSTREAM, folder)).filter((name) => pattern.test(name));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(UPSTREAM, folder, name))]));
}

const errorsOf = (studio) => studio.problems.getByRole('img', { name: 'Error' });

test('a cluster behind a Gateway', async ({ studio, page }) => {
  await studio.openFiles(filesIn('in-the-wild', /^gateway-/));
  const rows = (await studio.tab('Listeners')).getByRole('table', { name: 'Addresses of obiwan' }).getByRole('row');
  await expect(rows).toHaveText([
    /Advertised host/,
    /gateway-api-test-kafka-obiwan-bootstrap\.strimzi\.svc.*9092/,
    ...[10, 11, 12].map(
      (id) => new RegExp(`^${id}.*broker-${id}.strimzi.gateway.api.test.*9092.*gateway-api-test-broker-obiwan-${id}`),
    ),
  ]);
  await expect(errorsOf(studio)).toHaveCount(0);
  await studio.screenshot('upstream-gateway');
  await expect(await studio.tab('KRaft')).toContainText(/does not run Kafka 3\.7\.1.*Strimzi 0\.42 to 0\.44/);
  await studio.button('Strimzi 0.51 auto').click();
  await page.getByRole('radio', { name: '0.44' }).check();
  await page.keyboard.press('Escape');
  await expect(studio.preview).toContainText('runs gateway-api-test on KRaft');
  await expect(await studio.tab('Secret labels')).toContainText('strimzi-user-operator');
});

for (const [release, file, verdict, lastBroker] of [
  ['1.2.0', 'kafka-persistent.yaml', 'Strimzi 1.2 runs my-cluster on KRaft', 'my-cluster-broker-2'],
  ['0.45.2', 'kafka-persistent.yaml', 'Strimzi 0.45 runs my-cluster on ZooKeeper', 'my-cluster-kafka-2'],
]) {
  test(`Strimzi ${release}'s ${file}`, async ({ studio }) => {
    await studio.openFiles(filesIn(`strimzi/${release}/examples/kafka`, new RegExp(`^${file}$`)));
    await expect(await studio.tab('Listeners')).toContainText(`${lastBroker}.my-cluster-kafka-brokers.default.svc`);
    await expect(await studio.tab('KRaft')).toContainText(verdict);
    await expect(errorsOf(studio)).toHaveCount(0);
  });
}

test("the whole folder of Strimzi's examples, in which many clusters share one name", async ({ studio }) => {
  await studio.openFolder(join(UPSTREAM, 'strimzi/1.2.0/examples'));
  const clusters = (await studio.tab('KRaft')).getByRole('option');
  await expect(clusters.first()).toContainText('KRaft');
  await expect(clusters.filter({ hasText: 'Refused' })).toHaveCount(0);
  // `user/` has no Kafka, so it goes with each folder that has one of that name, and these have no authorizer.
  await expect(errorsOf(studio)).toHaveCount(1);
  await expect(studio.problems.first()).toContainText(/user\/kafka-user\.yaml.*acls-not-supported/);
  await studio.tab('Listeners');
  await studio.screenshot('upstream-examples');
});

test("the injector's inheritance fixtures", async ({ studio }) => {
  await studio.openFiles(filesIn('sidecar-injector/test/fixtures/sidecars', /^(inheritance-|complex-)/));
  const preview = await studio.tab('Sidecars');
  await preview.getByRole('option', { name: /inheritance-deep/ }).click();
  const resolved = preview.getByRole('group', { name: 'Resolved YAML' });
  await expect(resolved).toContainText('inherited from complex-sidecar.yaml');
  await expect(resolved).toContainText('inherited from inheritance-1.yaml');
  await expect(errorsOf(studio)).toHaveCount(0);
  await studio.screenshot('upstream-sidecars');
});
