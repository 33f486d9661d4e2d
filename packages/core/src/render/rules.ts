import { defineRule } from '../model/rule.ts';

export const renderFailed = defineRule({
  code: 'render-failed',
  area: 'render',
  severity: 'error',
  title: 'kustomize or Helm refuses this',
  explanation:
    'The real tool stops here and deploys nothing. Slipway previews what can still be made, so the previews of this environment may lack resources until it is mended.',
  example: {
    bad: { 'kustomization.yaml': 'resources:\n  - kafka.yaml\n' },
    good: {
      'kustomization.yaml': 'resources:\n  - map.yaml\n',
      'map.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: map\n',
    },
  },
});

export const renderDeclined = defineRule({
  code: 'render-declined',
  area: 'render',
  severity: 'error',
  title: 'Slipway does not render this',
  explanation:
    'The real tool may well take it, but it needs a network, a cluster, a plugin or a feature that Slipway lacks. It is left out and never approximated, so the environment is not passed. Bring the files into the repository, or render with the real tool and open its output.',
  example: {
    bad: { 'kustomization.yaml': 'resources:\n  - https://example.com/base\n' },
    good: {
      'kustomization.yaml': 'resources:\n  - map.yaml\n',
      'map.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: map\n',
    },
  },
});
