/** What a Kafka's `authorization` and `config` say about who may do what. */
import { memoize } from '../../../base/memo.ts';
import { clipName } from '../../../base/names.ts';
import { code } from '../../../base/words.ts';
import type { Field } from '../../../source/field.ts';
import type { Span, Why } from '../../../source/span.ts';
import type { Resource } from '../../../workspace/resources.ts';

export interface SuperUser {
  /** Without `User:`, which Strimzi puts in front. */
  readonly principal: string;
  readonly span: Span;
}

export interface Authorization extends Why {
  /**
   * `none`: every client may do anything. `acls`: Kafka's own authorizer. `assumed`: the files hold no whole Kafka, so
   * Kafka's own is taken. `unknown`: another class or server decides, or the type cannot be read.
   */
  readonly authorizer: 'none' | 'acls' | 'assumed' | 'unknown';
  /** Whether KafkaUsers may have ACLs. Null where the files do not tell. */
  readonly takesAcls: boolean | null;
  readonly superUsers: readonly SuperUser[];
  /** Set where `allow.everyone.if.no.acl.found` is true. */
  readonly allowEveryone: Span | null;
  /** A placeholder among those two could let in more than the ACLs do. */
  readonly placeholder: Span | null;
  /** Set where `principal.builder.class` names clients in a way of its own. */
  readonly principalBuilder: Span | null;
}

export const ALLOW_EVERYONE = 'allow.everyone.if.no.acl.found';

export const ASSUMED_AUTHORIZATION: Authorization = {
  authorizer: 'assumed',
  reason: 'The files do not hold the whole Kafka, so `simple` authorization is assumed.',
  span: null,
  takesAcls: null,
  superUsers: [],
  allowEveryone: null,
  placeholder: null,
  principalBuilder: null,
};

type Kind = Pick<Authorization, 'authorizer' | 'reason' | 'takesAcls'>;

const flagOf = (field: Field): boolean | null => field.bool ?? (field.exists ? null : false);

function kindOf(section: Field, fragment: boolean): Kind {
  const type = section.get('type').string;
  const external = (who: string, takesAcls: boolean | null): Kind => ({
    authorizer: 'unknown',
    reason: `${who} decides who may do what, and the files do not hold its rules.`,
    takesAcls,
  });
  if (!section.exists && (fragment || !section.parent?.isMap)) return ASSUMED_AUTHORIZATION;
  if (!section.exists)
    return {
      authorizer: 'none',
      reason: 'The Kafka has no `authorization`, so every client that gets in may do anything.',
      takesAcls: false,
    };
  if (type === 'simple')
    return { authorizer: 'acls', reason: 'With `simple` authorization, ACLs decide.', takesAcls: true };
  if (type === 'opa') return external('Open Policy Agent', false);
  if (type === 'keycloak') return external('Keycloak', flagOf(section.get('delegateToKafkaAcls')));
  if (type !== 'custom')
    return { authorizer: 'unknown', reason: 'The type of `authorization` cannot be read.', takesAcls: null };
  const name = section.get('authorizerClass').text;
  return external(name ? `The class ${code(name)}` : 'A custom authorizer', flagOf(section.get('supportsAdminApi')));
}

/** Strimzi joins the entries with `;`, and Kafka splits them there again. */
function superUsersIn(entry: Field): SuperUser[] {
  const parts = `User:${entry.text ?? ''}`.split(';').map((part) => part.trim());
  return parts
    .filter((part) => part.startsWith('User:'))
    .map((part) => ({ principal: clipName(part.slice('User:'.length)), span: entry.span }));
}

export const authorizationOf = memoize((kafka: Resource): Authorization => {
  const section = kafka.root.get('spec', 'kafka', 'authorization');
  const config = kafka.root.get('spec', 'kafka', 'config');
  const [list, everyone] = [section.get('superUsers'), config.get(ALLOW_EVERYONE)];
  const builder = config.get('principal.builder.class');
  return {
    ...ASSUMED_AUTHORIZATION,
    ...kindOf(section, kafka.fragment),
    span: section.exists ? section.get('type').span : kafka.root.get('metadata', 'name').span,
    superUsers: list.items.flatMap(superUsersIn),
    allowEveryone: everyone.text?.trim().toLowerCase() === 'true' ? everyone.span : null,
    placeholder: [list, ...list.items, everyone].find(({ unknown }) => unknown)?.span ?? null,
    principalBuilder: builder.text && !builder.text.endsWith('.DefaultKafkaPrincipalBuilder') ? builder.span : null,
  };
});
