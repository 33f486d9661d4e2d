import { memoize } from '../../base/memo.ts';
import type { Field } from '../../source/field.ts';
import type { Resource } from '../../workspace/resources.ts';
import { CLUSTER_NAME, OPERATIONS, RESOURCE_TYPES, WILDCARD } from './operations.ts';
import type { Acl } from './types.ts';

export interface WrittenAcl {
  readonly acl: Acl;
  readonly field: Field;
}

function readAcl(field: Field): WrittenAcl | undefined {
  const target = field.get('resource');
  const [name, host, pattern] = [target.get('name'), field.get('host'), target.get('patternType')];
  const resource = RESOURCE_TYPES.find((type) => type === target.get('type').string);
  const whole = resource === 'cluster';
  if (!resource || !(whole || name.text) || pattern.unknown || field.get('type').unknown) return undefined;
  const list = field.get('operations');
  const written = list.isList ? list.items : [list.exists ? list : field.get('operation')];
  const open = written.some(({ unknown }) => unknown);
  const acl = {
    resource,
    name: whole ? CLUSTER_NAME : (name.text ?? ''),
    prefix: !whole && pattern.string === 'prefix',
    operations: OPERATIONS.filter((operation) => written.some(({ string }) => string === operation)),
    deny: field.get('type').string === 'deny',
    host: host.text ?? WILDCARD,
    unfilled: name.unknown || host.unknown,
    span: field.fullSpan,
  };
  return open ? undefined : { acl, field };
}

export interface WrittenAcls {
  readonly written: readonly WrittenAcl[];
  readonly acls: readonly Acl[];
  /** The first part that cannot be read, such as a placeholder in place of a list. */
  readonly unread: Field | undefined;
}

export const readAcls = memoize((user: Resource): WrittenAcls => {
  const section = user.root.get('spec', 'authorization');
  const list = section.get('acls');
  const read = list.items.map(readAcl);
  const written = read.filter((one) => one !== undefined);
  const whole = [section.parent, section, section.get('type'), list].find((field) => field?.unknown);
  const at = read.indexOf(undefined);
  return { written, acls: written.map(({ acl }) => acl), unread: whole ?? (at < 0 ? undefined : list.get(at)) };
});
