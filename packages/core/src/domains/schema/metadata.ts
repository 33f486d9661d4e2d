/** What Kubernetes itself asks of an object's name, labels and annotations. */

import { isDnsLabel, isDnsSubdomain, isTopicName } from '../../base/names.ts';
import { code } from '../../base/words.ts';
import { type Rule, suggestion } from '../../model/rule.ts';
import { combine, setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import { REFUSED, type ValidationContext } from './context.ts';
import { missingField } from './rules/fields.ts';
import { invalidMetadata, invalidName } from './rules/objects.ts';

const isLabelText = (text: string): boolean => text.length <= 63 && /^[a-z\d](?:[\w.-]*[a-z\d])?$/i.test(text);

function isQualifiedName(key: string): boolean {
  const [first = '', name, ...more] = key.split('/');
  return name === undefined ? isLabelText(first) : more.length === 0 && isDnsSubdomain(first) && isLabelText(name);
}

const ENDS = 'with a letter or digit at each end';
const LABEL_TEXT = `at most 63 letters, digits, \`-\`, \`_\` and \`.\`, ${ENDS}`;

interface Form {
  readonly rule: Rule;
  readonly noun: string;
  readonly expects: string;
  readonly accepts: (text: string) => boolean;
  /** The same text in the characters that it may have. */
  readonly respell: (text: string) => string;
}

const NAME: Form = {
  rule: invalidName,
  noun: 'a name',
  expects: `at most 253 lower-case letters, digits, \`-\` and \`.\`, ${ENDS} and around each dot`,
  accepts: isDnsSubdomain,
  respell: (text) => text.toLowerCase().replace(/[^a-z\d.]+/g, '-'),
};

const NAMESPACE: Form = {
  ...NAME,
  noun: 'a namespace',
  expects: `at most 63 lower-case letters, digits and \`-\`, ${ENDS}`,
  accepts: isDnsLabel,
};

const LABEL_VALUE: Form = {
  rule: invalidMetadata,
  noun: 'a label value',
  expects: LABEL_TEXT,
  accepts: isLabelText,
  respell: (text) => text.replace(/[^\w.]+/g, '-'),
};

/** The free `spec.topicName` of a KafkaTopic whose name only Kubernetes refuses. */
function topicNameFor({ root, path }: Field, name: string): Field | undefined {
  const field = root.get('spec', 'topicName');
  const isName = root.get('kind').text === 'KafkaTopic' && path.join() === 'metadata,name';
  return isName && !field.exists && isTopicName(name) ? field : undefined;
}

function checkText(context: ValidationContext, field: Field, { rule, noun, expects, accepts, respell }: Form): void {
  const text = field.string;
  if (!text || field.unknown || accepts(text)) return;
  const topicName = topicNameFor(field, text);
  const keep = topicName ? ' Its name in Kafka can stay as it is, in `spec.topicName`.' : '';
  const message = `${code(text)} cannot be ${noun}, ${REFUSED}. Use ${expects}.${keep}`;
  context.report(rule, field, message, () => {
    const meant = respell(text.slice(0, 300)).replace(/^[_.-]+|[_.-]+$/g, '');
    if (!accepts(meant)) return [];
    const [title, edits] = [`Change it to ${code(meant)}`, setValue(field, meant)];
    return [
      topicName && suggestion(`${title}, and keep the name in Kafka`, combine(edits, setValue(topicName, text))),
      suggestion(title, edits),
    ];
  });
}

function checkKey(context: ValidationContext, field: Field, noun: string, key: string): void {
  if (isQualifiedName(key) || hasPlaceholder(field.name)) return;
  const message = `${code(field.name)} cannot be the key of ${noun}, ${REFUSED}. After an optional domain and one \`/\`, use ${LABEL_TEXT}.`;
  context.reportKey(invalidMetadata, field, message);
}

/** Kubernetes counts bytes. Counting characters never raises a false alarm. */
const MAX_ANNOTATION_BYTES = 256 * 1024;

export function checkMetadata(context: ValidationContext, root: Field): void {
  const metadata = root.get('metadata');
  if (metadata.exists && !metadata.isMap) return;
  const name = metadata.get('name');
  if (context.isMissing(name) || name.string === '') {
    context.report(missingField, name, 'The resource has no `metadata.name`, so kubectl refuses it. Give it one.');
  }
  checkText(context, name, NAME);
  checkText(context, metadata.get('namespace'), NAMESPACE);
  for (const label of metadata.get('labels').fields) {
    if (label.exists) checkKey(context, label, 'a label', label.name);
    checkText(context, label, LABEL_VALUE);
  }
  const annotations = metadata.get('annotations');
  let size = 0;
  for (const annotation of annotations.fields) {
    checkKey(context, annotation, 'an annotation', annotation.name.toLowerCase());
    size += annotation.name.length + (annotation.text?.length ?? 0);
  }
  if (size > MAX_ANNOTATION_BYTES) {
    context.report(
      invalidMetadata,
      annotations,
      `The annotations hold more than 256 KiB, ${REFUSED}. Move the text to a ConfigMap.`,
    );
  }
}
