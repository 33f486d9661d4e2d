/** What the form's fields may hold. */
import { isDnsSubdomain } from '../../base/names.ts';
import { plural } from '../../base/words.ts';
import type { FormErrors, OnboardingForm } from './types.ts';

/** A certificate's common name has no more. */
const LONGEST_USER = 64;
const MAX_PARTITIONS = 100_000;

/** Kafka takes any text. These characters also mean the same in YAML and in every client's properties. */
const ID = /^[\w.:@/+-]{1,249}$/;
const ID_ERROR = 'Use letters, digits and . _ - : @ / +';

const isTopicName = (name: string): boolean => /^[\w.-]{1,249}$/.test(name) && name !== '.' && name !== '..';

const isCount = (text: string, most: number): boolean => /^[1-9]\d{0,8}$/.test(text) && Number(text) <= most;

export type Answers = { readonly [Key in keyof OnboardingForm]-?: NonNullable<OnboardingForm[Key]> };

export const answersIn = (form: OnboardingForm): Answers => ({
  role: form.role,
  application: form.application.trim(),
  topic: form.topic.trim(),
  listener: form.listener ?? '',
  partitions: form.partitions?.trim() ?? '',
  replicas: form.replicas?.trim() ?? '',
  group: form.role === 'consumer' ? (form.group?.trim() ?? '') : '',
  transactionalId: form.role === 'transactional-producer' ? (form.transactionalId?.trim() ?? '') : '',
});

/** `brokers` is undefined where the files do not show them all. An empty field is no error. */
export function errorsIn(answers: Answers, brokers: number | undefined): FormErrors {
  const { application, topic, partitions, replicas, group, transactionalId } = answers;
  const checks: [keyof FormErrors, boolean, string][] = [
    [
      'application',
      isDnsSubdomain(application) && application.length <= LONGEST_USER,
      `Use up to ${LONGEST_USER} lower-case letters, digits, - and ., with a letter or digit at each end.`,
    ],
    ['topic', isTopicName(topic), 'Use up to 249 letters, digits, ., _ and -.'],
    ['partitions', isCount(partitions, MAX_PARTITIONS), 'Give a whole number from 1 to 100,000.'],
    [
      'replicas',
      isCount(replicas, brokers ?? 32_767),
      brokers === undefined
        ? 'Give a whole number from 1.'
        : `Give 1 to ${brokers}: there ${brokers === 1 ? 'is' : 'are'} ${plural(brokers, 'broker')}.`,
    ],
    ['group', ID.test(group), ID_ERROR],
    ['transactionalId', ID.test(transactionalId.replace(/\*$/, '')), `${ID_ERROR}, and * only after them.`],
  ];
  return Object.fromEntries(checks.flatMap(([key, ok, error]) => (ok || answers[key] === '' ? [] : [[key, error]])));
}
