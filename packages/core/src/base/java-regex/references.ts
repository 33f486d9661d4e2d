import { isRigid, reachOf } from './reach.ts';
import { childrenOf, PatternFault, type Term } from './syntax.ts';

/** What encloses a group. */
interface Setting {
  /** Java keeps what is captured here even after it backtracks past it. */
  readonly sticky: boolean;
  /** A match can go round it, or through it more than once. */
  readonly avoidable: boolean;
}

function within(term: Term, outer: Setting): Setting {
  if (term.type === 'choice') return { ...outer, avoidable: true };
  if (term.type === 'atomic') return { ...outer, sticky: true };
  if (term.type === 'ahead' || term.type === 'behind')
    return { sticky: true, avoidable: outer.avoidable || term.negated };
  if (term.type !== 'repeat') return outer;
  const optional = term.min === 0 && term.max === 1;
  return { sticky: outer.sticky || term.greed === 'possessive' || (!optional && isRigid(term.body)), avoidable: true };
}

/** `(ab)+` is rigid, yet Java restores the repeated group itself, as long as it cannot be empty. */
function restoresOwnCapture(term: Term): boolean {
  return term.type === 'repeat' && term.greed === 'greedy' && (reachOf(term.body)?.min ?? 0) > 0;
}

/**
 * The groups that back references read. Throws a `PatternFault` where a reference could see a capture
 * left over from an abandoned attempt: the answer then depends on Java's order of work.
 */
export function referencedCaptures(root: Term): ReadonlySet<number> {
  const groups = new Map<number, Setting>();
  const referenced = new Set<number>();
  const readEarly = new Set<number>();

  function visit(term: Term, setting: Setting, own: Setting): void {
    if (term.type === 'reference') {
      referenced.add(term.capture);
      if (!groups.has(term.capture)) readEarly.add(term.capture);
    }
    const inner = within(term, setting);
    const childOwn = restoresOwnCapture(term) && !setting.avoidable ? { ...setting, avoidable: true } : inner;
    for (const child of childrenOf(term)) visit(child, inner, childOwn);
    if (term.type === 'group' && term.capture !== null) groups.set(term.capture, own);
  }

  const top = { sticky: false, avoidable: false };
  visit(root, top, top);
  for (const capture of referenced) {
    const group = groups.get(capture);
    if (group?.sticky && (group.avoidable || readEarly.has(capture))) {
      throw new PatternFault(
        'unsupported',
        `a back reference to group ${capture}, which Java does not reset when it backtracks`,
        0,
      );
    }
  }
  return referenced;
}
