import { defineRule } from '../../../model/rule.ts';
import { configMap, container, LOGS } from './examples.ts';

const area = 'sidecar';
const child = (path: string, rest = ''): string => `name: logs:v2\ninherits: ${path}\n${rest}`;
const overLogs = (rest: string, base = LOGS) => ({ 'base.yaml': base, 'next.yaml': child('base.yaml', rest) });
const variable = (value: string): string => `  - name: LEVEL\n    value: ${value}\n`;

export const missingName = defineRule({
  code: 'sidecar-name-missing',
  fixable: true,
  area,
  severity: 'error',
  title: 'A config has no name',
  explanation: 'Every config needs a `name` of its own, even one that only serves as a parent. It is never inherited.',
  example: { bad: container('logs'), good: LOGS },
});

export const manyColons = defineRule({
  code: 'sidecar-name-colons',
  fixable: true,
  area,
  severity: 'warning',
  title: 'A name has more than one colon',
  explanation:
    'As designed, the last field is the version and the rest is the name, which is what the preview shows. The released injector refuses such a config, and every config that inherits it.',
  example: { bad: 'name: team:logs:v1\n', good: 'name: team-logs:v1\n' },
});

export const duplicateSidecar = defineRule({
  code: 'sidecar-name-twice',
  fixable: true,
  area,
  severity: 'warning',
  title: 'Two configs have one name and version',
  explanation:
    'Names match in any letter case, and no version means `latest`. A request gets a ConfigMap entry before a file, and otherwise the last in path order. The injector says nothing about the other.',
  example: {
    bad: { 'a.yaml': 'name: logs\n', 'b.yaml': 'name: Logs:latest\n' },
    good: { 'a.yaml': 'name: logs:v1\n', 'b.yaml': 'name: logs:latest\n' },
  },
});

export const wrongType = defineRule({
  code: 'sidecar-wrong-type',
  fixable: true,
  area,
  severity: 'error',
  title: 'A value in a config has the wrong type',
  explanation:
    'The injector cannot load the config. As a file it stops the injector from starting; as an entry it blocks updates from every ConfigMap. Numbers and booleans are turned into strings in most places, but not in a volume source, a probe action or the name of a referenced object.',
  example: { bad: 'name: logs\nenv:\n  LEVEL: debug\n', good: `name: logs\nenv:\n${variable('debug')}` },
});

export const changedText = defineRule({
  code: 'sidecar-text-changed',
  fixable: true,
  area,
  severity: 'warning',
  title: 'An unquoted value changes on its way to the pod',
  explanation:
    'The injector reads it as a number or a boolean and then writes it out again, so `1.10` becomes `1.1`, `0755` becomes `493` and `on` becomes `true`. Quote it.',
  example: { bad: `name: logs\nenv:\n${variable('1.10')}`, good: `name: logs\nenv:\n${variable('"1.10"')}` },
});

export const ignoredKey = defineRule({
  code: 'sidecar-ignored-key',
  fixable: true,
  area,
  severity: 'warning',
  title: 'A config has a key that the injector ignores',
  explanation:
    'A config has eleven keys, and any other is ignored without a word. The injector cannot set other fields of a pod, such as `tolerations`.',
  example: { bad: `${LOGS}serviceAccount: reader\n`, good: `${LOGS}serviceAccountName: reader\n` },
});

export const droppedKey = defineRule({
  code: 'sidecar-dropped-key',
  fixable: true,
  area,
  severity: 'warning',
  title: 'An item has a key that the injector drops',
  explanation:
    'The injector is built against Kubernetes 1.13, and drops misspelt keys and all newer ones, such as `startupProbe`. The preview shows the item as written; generated pods leave the key out.',
  example: { bad: `${LOGS}    arg: [--follow]\n`, good: `${LOGS}    args: [--follow]\n` },
});

export const invalidItem = defineRule({
  code: 'sidecar-invalid-item',
  fixable: true,
  area,
  severity: 'warning',
  title: 'An item would make the API server refuse the pod',
  explanation:
    'The injector does not check what it injects. A container without an image, or with a name or pull policy that Kubernetes does not allow, loads well and then stops every pod that asks for it.',
  example: { bad: `${LOGS}    imagePullPolicy: always\n`, good: `${LOGS}    imagePullPolicy: Always\n` },
});

export const unloadedConfig = defineRule({
  code: 'sidecar-not-loaded',
  area,
  severity: 'warning',
  title: 'A config is where the injector does not look',
  explanation:
    'Each config needs a YAML file of its own, or a ConfigMap entry. Documents after the first are not read.',
  example: {
    bad: 'name: logs:v1\n---\nname: logs:v2\n',
    good: { 'v1.yaml': 'name: logs:v1\n', 'v2.yaml': 'name: logs:v2\n' },
  },
});

export const unreadableEntry = defineRule({
  code: 'sidecar-bad-entry',
  area,
  severity: 'error',
  title: "An entry of the injector's ConfigMap is no config",
  explanation:
    'The injector takes every entry of a labelled ConfigMap for a config. One that it cannot read blocks updates from all ConfigMaps.',
  example: { bad: configMap('Ask the platform team before you edit this.\n'), good: configMap(LOGS) },
});

export const unlabelledConfigMap = defineRule({
  code: 'sidecar-configmap-unlabelled',
  fixable: true,
  area,
  severity: 'info',
  title: 'A ConfigMap of configs has no label',
  explanation:
    'The injector watches the ConfigMaps that have its label, which is `app: k8s-sidecar-injector` unless the installation picks another. The preview uses the configs all the same.',
  example: { bad: configMap(LOGS, ''), good: configMap(LOGS) },
});

export const inheritsInConfigMap = defineRule({
  code: 'inherits-in-configmap',
  fixable: true,
  area,
  severity: 'warning',
  title: '`inherits` is used in a ConfigMap',
  explanation:
    'Inheritance works only for files. The entry loads with its own fields alone. Paste the resolved config, or keep the configs as files and generate the ConfigMap from them.',
  example: {
    bad: { 'base.yaml': LOGS, 'configmap.yaml': configMap(child('base.yaml')) },
    good: configMap(`name: logs:v2\n${container('logs')}`),
  },
});

export const missingParent = defineRule({
  code: 'inherits-not-found',
  fixable: true,
  area,
  severity: 'error',
  title: '`inherits` names no file',
  explanation:
    "It is a case-sensitive path from the config's own folder, not the name of a config or of a ConfigMap entry.",
  example: { bad: { 'base.yaml': LOGS, 'next.yaml': child('logs') }, good: overLogs('') },
});

export const upwardParent = defineRule({
  code: 'inherits-upward',
  fixable: true,
  area,
  severity: 'error',
  title: '`inherits` leads upward',
  explanation:
    "The design allows only paths into the config's own folder or below it. The released injector follows `..` if the file exists, but do not count on that.",
  example: {
    bad: { 'conf/base.yaml': LOGS, 'conf/next.yaml': child('../conf/base.yaml') },
    good: { 'conf/base.yaml': LOGS, 'conf/next.yaml': child('base.yaml') },
  },
});

export const inheritanceCycle = defineRule({
  code: 'inherits-cycle',
  area,
  severity: 'error',
  title: 'Configs inherit from each other',
  explanation: 'The injector follows the cycle until it runs out of open files, and does not start.',
  example: { bad: overLogs('', 'name: logs\ninherits: next.yaml\n'), good: overLogs('') },
});

export const brokenParent = defineRule({
  code: 'inherits-broken',
  area,
  severity: 'error',
  title: 'An ancestor cannot be loaded',
  explanation: 'A config loads only if its whole chain does. Fix the file named, and this goes away.',
  example: { bad: overLogs('', container('logs')), good: overLogs('') },
});

export const childHostFlag = defineRule({
  code: 'child-host-flag',
  fixable: true,
  area,
  severity: 'warning',
  title: 'A child sets `hostNetwork` or `hostPID`',
  explanation:
    'The injector takes these two from the root of the chain alone. Move the setting there, or write the config without `inherits`.',
  example: { bad: overLogs('hostPID: true\n'), good: overLogs('', `${LOGS}hostPID: true\n`) },
});

export const lostItem = defineRule({
  code: 'child-loses-item',
  fixable: true,
  area,
  severity: 'warning',
  title: 'Items of one name collapse in a child',
  explanation:
    'In a config that inherits, each item replaces every earlier one of its name. Two mounts of one volume therefore become one, whatever their paths.',
  example: {
    bad: overLogs(`env:\n${variable('info')}${variable('debug')}`),
    good: overLogs(`env:\n${variable('debug')}`),
  },
});

export const partialReplacement = defineRule({
  code: 'child-replaces-container',
  fixable: true,
  area,
  severity: 'info',
  title: 'A child repeats a container in part',
  explanation:
    "Containers are not merged field by field: the child's replaces the parent's whole. Copy the fields that it still needs, and set the others to `null` to show that they are dropped on purpose.",
  example: {
    bad: overLogs(container('logs'), `${LOGS}    args: [--follow]\n`),
    good: overLogs(container('logs', '    args: [--follow]\n'), `${LOGS}    args: [--follow]\n`),
  },
});
