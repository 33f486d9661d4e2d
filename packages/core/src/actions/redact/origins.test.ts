import { describe, expect, test } from 'vitest';
import { createEngine } from '../../report/engine.ts';
import { exportReview } from '../../review/sides.ts';
import { CHART, OVERLAYS } from '../../testing/repositories.ts';
import { redactSecrets } from './index.ts';

const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\nstringData:\n';
/** Which value this reads shows only once it is rendered. */
const INDIRECT = `${SECRET}  a: {{ index .Values .Chart.Description "conn" | toString | b64enc }}\n`;

const chart = (template: string, more: Record<string, string>) => ({
  ...CHART,
  'kafka/Chart.yaml': `${CHART['kafka/Chart.yaml']}description: db\n`,
  'kafka/values.yaml': `${CHART['kafka/values.yaml']}db: {}\n`,
  'kafka/templates/login.yaml': template,
  ...more,
});
const withValues = (values: string, template = INDIRECT) => chart(template, { 'kafka/values-prod.yaml': values });

const application = (helm: string): string => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: live }
spec:
  source:
    path: kafka
    helm:
${helm.replace(/^(?=.)/gm, '      ')}`;
const withApplication = (helm: string) => chart(INDIRECT, { 'apps/live.yaml': application(helm) });

const analyze = (files: Record<string, string>, settings = {}) => createEngine().analyze({ files, settings });

describe('what is rendered into a Secret is blanked where it is written, and all else stays', () => {
  test.each(
    Object.entries({
      'a computed key': withValues('db:\n  conn: hunter2\n  pool: small\n'),
      'an alias': withValues('shared: &x hunter2\ndb:\n  conn: *x\n'),
      'a default that every values file overrides': chart(INDIRECT, {
        'kafka/values.yaml': `${CHART['kafka/values.yaml']}db:\n  conn: hunter2\n`,
        '.slipway.yaml': 'environments:\n  - name: live\n    chart: kafka\n    set:\n      db.conn: hunter22\n',
      }),
      'a value that a Deployment also hashes': withValues(
        'db:\n  conn: hunter2\n',
        `${SECRET}  a: {{ .Values.db.conn }}\n---\nkind: ConfigMap\ndata:\n  sum: {{ .Values.db.conn | toString | sha256sum }}\n`,
      ),
      'one item of a list': withValues(
        'db:\n  all:\n    - open\n    - hunter2\n',
        `${SECRET}  {{- $all := index .Values .Chart.Description "all" | default list }}\n  a: {{ last $all }}\n---\nkind: ConfigMap\ndata:\n  b: {{ first $all }}\n`,
      ),
      'a file named by a value': chart(`${SECRET}  a: {{ .Files.Get (print "conf/" "db") | b64enc }}\n`, {
        'kafka/conf/db': 'hunter2\n',
      }),
      'the values of an Application': withApplication('values: |\n  db:\n    conn: hunter2\n'),
      'its values as an object': withApplication('valuesObject:\n  db:\n    conn: hunter2\n'),
      'its parameters': withApplication(
        'parameters:\n  - name: db.conn\n    value: hunter2\n  - name: port\n    value: "9095"\n',
      ),
      'the source of a replacement': {
        ...OVERLAYS,
        'overlays/dev/kustomization.yaml': `resources: [../../base, login.yaml, given.yaml]
replacements:
  - source: { kind: ConfigMap, fieldPath: data.conn }
    targets: [{ select: { kind: Secret }, fieldPaths: [stringData.a] }]
`,
        'overlays/dev/login.yaml': `${SECRET}  a: ""\n`,
        'overlays/dev/given.yaml': `apiVersion: v1
kind: ConfigMap
metadata:
  name: given
  annotations: { config.kubernetes.io/local-config: "true" }
data:
  conn: hunter2
`,
      },
    }),
  )('%s', (_, files) => {
    const written = Object.entries(files).filter(([path]) => !path.includes('/templates/'));
    const { workspace } = redactSecrets(analyze(files), {});
    for (const [path, text] of written)
      expect(workspace.files[path]?.replaceAll('"REDACTED"', 'REDACTED')).toBe(text.replace(/hunter2+/g, 'REDACTED'));
  });
});

test('a value that is also printed in the open stays', () => {
  const files = withValues('domain: prod.example.com\n', `${SECRET}  a: {{ get .Values (print "do" "main") }}\n`);
  expect(redactSecrets(analyze(files), {}).workspace.files['kafka/values-prod.yaml']).toContain('prod.example.com');
});

test('an environment’s `set` is followed too', () => {
  const environments = [{ name: 'live', chart: 'kafka', set: { 'db.conn': 'hunter2', port: 9095 } }];
  const { workspace } = redactSecrets(analyze(chart(INDIRECT, {}), { environments }), {});
  expect(workspace.settings?.environments).toMatchObject([{ set: { 'db.conn': 'REDACTED', port: 9095 } }]);
});

test.each([{}, { environment: 'kafka/values-dev.yaml' }])('a review holds it for neither side, with %o', (settings) => {
  const baseline = { label: 'main', files: withValues('db:\n  conn: hunter1\nport: 9000\n'), settings };
  const analysis = analyze(withValues('db:\n  conn: hunter2\nport: 9001\n'), settings);
  const { markdown, html, secrets } = exportReview(analysis, { baseline, label: 'mine' });
  expect(html).toContain('REDACTED');
  expect(markdown + html).not.toContain('hunter');
  expect(secrets?.changed).toEqual([{ name: 'kafka/values-prod.yaml', line: 2 }]);
});

test('a value that only the baseline put into a Secret goes from both sides', () => {
  const baseline = { label: 'main', files: withValues('db:\n  conn: hunter2\n') };
  const analysis = analyze(withValues('db:\n  conn: hunter2\n', ''));
  expect(JSON.stringify(redactSecrets(analysis, { baseline }))).not.toContain('hunter');
});
