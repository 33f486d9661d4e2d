/** Topics of one cluster that cannot both exist. */
import { memoize } from '../../base/memo.ts';
import { folderOf } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import type { Declared } from './read.ts';
import * as rules from './rules.ts';

const clash = memoize((later: Declared, first: Declared, together: boolean): Finding => {
  const { resource, topicField, topic } = later;
  const other = `${code(first.resource.name)}${first.resource.doc.file === resource.doc.file ? '' : ` in ${code(first.resource.doc.file)}`}`;
  const when = together ? '' : ' if both are applied';
  const options = { severity: together ? 'error' : 'warning' } as const;
  if (topic === first.topic) {
    const message = `The KafkaTopic ${other} manages ${code(topic)} too, so the operator refuses all but the oldest${when}. Keep one, and mark the other \`strimzi.io/managed: "false"\` before you delete it.`;
    return rules.conflict.at(topicField, message, options);
  }
  const message = `${code(topic)} and ${code(first.topic)}, of the KafkaTopic ${other}, differ only in \`.\` and \`_\`, so Kafka refuses the second${when}. Rename one.`;
  return rules.collision.at(topicField, message, options);
});

/** Of those with one name in Kafka, the first and the first that is another object. One of the two is anyone's rival. */
class Claims {
  private readonly byName = new Map<string, Declared[]>();

  /** Gives an earlier topic that has the name. A resource of the same name is the same object, applied again. */
  claim(name: string, topic: Declared): Declared | undefined {
    const earlier = this.byName.get(name);
    if (!earlier) this.byName.set(name, [topic]);
    const rival = earlier?.find(({ resource }) => resource.id !== topic.resource.id);
    if (rival && earlier?.length === 1) earlier.push(topic);
    return rival;
  }
}

/** `topics` are the managed ones of one cluster. Folders may be alternatives, so only a clash within one is certain. */
export function checkNames(topics: readonly Declared[]): Finding[] {
  const [anywhere, inFolder] = [new Claims(), new Claims()];
  const findings: Finding[] = [];
  for (const declared of topics) {
    if (declared.topic === '' || declared.topicField.unknown || declared.name.unknown) continue;
    const name = declared.topic.replaceAll('.', '_');
    const near = inFolder.claim(`${folderOf(declared.resource.doc.file)}\n${name}`, declared);
    const far = anywhere.claim(name, declared);
    const rival = near ?? far;
    if (rival) findings.push(clash(declared, rival, near !== undefined));
  }
  return findings;
}
