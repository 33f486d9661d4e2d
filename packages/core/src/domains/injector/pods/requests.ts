/** Requests that bring no sidecar. */
import { memoize } from '../../../base/memo.ts';
import { code, listOf } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { combine, remove, renameKey, setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import { identityOf, isLatest, splitName } from '../configs/identity.ts';
import type { Sidecar } from '../configs/types.ts';
import { misplacedRequest, requestNotFound, unreadRequest } from './rules.ts';
import type { SidecarIndex } from './sidecar-index.ts';
import { namespaceOf, type PodTemplate, requestText } from './template.ts';

const MAX_CHOICES = 3;

function wayOut(text: string, choices: readonly string[], sidecarIndex: SidecarIndex): string {
  if (sidecarIndex.isEmpty) return 'Open the sidecar configs too.';
  const these = listOf(choices.map(code), 'or');
  if (/\S[\s,;]+\S/.test(text)) return 'A request is one name, not a list: ask for one config that inherits the rest.';
  if (choices.length === 0) return 'Correct the name, or add that config.';
  const { name, version } = splitName(text);
  return isLatest(version) && sidecarIndex.versionsOf(name).length > 0
    ? `\`latest\` is a label, not the newest version. Ask for ${these}, or add a \`latest\` config that inherits it.`
    : `Did you mean ${these}?`;
}

/** `broken` has the requested identity, but cannot be loaded. With no index, no other name is suggested. */
export const notFound = memoize(
  ({ request }: PodTemplate, broken: Sidecar | undefined, sidecarIndex: SidecarIndex | undefined): Finding => {
    const text = requestText(request);
    if (request.unknown || sidecarIndex?.mayHave(text)) {
      const message = `A placeholder leaves it unknown whether ${code(text)} finds a config, so the pod is shown without one. Fill it in.`;
      return requestNotFound.at(request, message, { severity: 'info' });
    }
    if (broken) {
      const message = `${code(text)} cannot be loaded, so the pod starts without it. Fix ${code(broken.detail.failure?.span?.file ?? broken.file)}.`;
      return requestNotFound.at(request, message);
    }
    const choices = sidecarIndex?.alternativesTo(text).slice(0, MAX_CHOICES) ?? [];
    const advice = sidecarIndex ? wayOut(text, choices, sidecarIndex) : 'Correct the name, or add that config.';
    const message = `No config is named ${code(identityOf(text))}, so the pod starts without a sidecar. ${advice}`;
    const fixes = choices.map((choice) => suggestion(`Ask for ${code(choice)}`, setValue(request, choice)));
    return requestNotFound.at(request, message, { fixes });
  },
);

/** Requests on the workload, or on a CronJob's job template, where the injector never sees them. */
export const misplaced = memoize(({ resource, field, request, identity }: PodTemplate): Finding[] => {
  if (resource.kind === 'Pod') return [];
  const holders = [resource.root, ...(resource.kind === 'CronJob' ? [resource.root.get('spec', 'jobTemplate')] : [])];
  return holders.flatMap((holder) => {
    const misplaced = holder.get('metadata', 'annotations', request.name);
    if (misplaced.text === undefined || identityOf(misplaced.text) === identity) return [];
    const place = holder === resource.root ? `the ${resource.kind}` : 'the job template';
    const result = request.exists ? `they ask for ${code(requestText(request))}` : 'they get no sidecar';
    const message = `The request for ${code(misplaced.text)} is on ${place}, and the injector sees only pods, so ${result}. Move it to ${code([...field.path, 'metadata', 'annotations'].join('.'))}.`;
    const move = combine(
      remove(misplaced, { prune: holder === resource.root ? 1 : 2 }),
      setValue(request, misplaced.text),
    );
    const fixes = [suggestion('Move the request to the pod template', move)];
    return misplacedRequest.at(misplaced, message, {
      span: misplaced.keySpan,
      fixes,
      ...(request.exists && { severity: 'info' }),
    });
  });
});

export const unread = memoize(({ request }: PodTemplate, misplaced: Field): Finding => {
  const isLabel = misplaced.parent?.name === 'labels';
  const namespace = namespaceOf(misplaced);
  const setting = namespace ? `, or set the annotation namespace to ${code(namespace)} if your injector uses that` : '';
  const advice = isLabel ? 'Make it an annotation' : `Correct it${setting}`;
  const message = `The injector reads only the annotation ${code(request.name)}, so this ${isLabel ? 'label' : 'key'} brings no sidecar. ${advice}.`;
  const edits = isLabel ? setValue(request, misplaced.text ?? '') : renameKey(misplaced, request.name);
  const fix = suggestion(`Use the annotation ${code(request.name)}`, edits);
  return unreadRequest.at(misplaced, message, { span: misplaced.keySpan, fixes: [fix] });
});
