/** What the preview shows around one Secret. */

import { code } from '../../base/words.ts';
import { PATTERN_VARIABLE } from '../../domains/secrets/keys.ts';
import { filterOf } from '../../domains/secrets/operator-config.ts';
import type { UserOperator } from '../../domains/secrets/operators.ts';
import { Budget, Pattern } from '../../domains/secrets/pattern.ts';
import { buildSecret, NO_OPERATOR } from '../../domains/secrets/secret.ts';
import { keysOf } from '../../domains/secrets/served.ts';
import type { PatternTrial, SampleSecret, SecretContext } from '../../domains/secrets/types.ts';
import type { Problem } from '../../model/problem.ts';
import { bySeverity } from '../../model/severity.ts';
import type { Analysis } from '../../report/analysis.ts';
import { isWithin, type Why } from '../../source/span.ts';
import { type AboutUser, type Located, locate } from './locate.ts';

/** The problems that bear on a user's Secret, the worst first. */
export function problemsOf({ analysis, user, operator }: Located): Problem[] {
  const places = [user.resource.root, operator?.resource.root, operator?.pattern?.field];
  const filter = [operator?.container.get('env'), operator?.pattern?.field];
  const above = operator?.section && !operator.pattern && analysis.index.operatorOf(operator.resource);
  if (above) places.push(above.container);
  const found = analysis.report.problems.filter(({ area, detail: { span } }) => {
    const scope = area === 'labels' ? places : area === 'limit' || area === 'schema' ? filter : [];
    return scope.some((place) => place?.node && isWithin(span, place.fullSpan));
  });
  return bySeverity(found);
}

function operatorWhy({ user, operator }: Located): Why {
  if (!operator?.runs) {
    const reason = 'No User Operator in the files serves this user, so there is no pattern and no prefix.';
    return { reason, span: operator?.section?.span ?? null };
  }
  const { section, resource, container, selector } = operator;
  if (!section) {
    const reason = "It watches this user's namespace, and the user has the labels in its `STRIMZI_LABELS`.";
    return { reason, span: resource.root.get('metadata', 'name').span };
  }
  const reason =
    selector.size > 0
      ? `The user's \`strimzi.io/cluster\` label is ${code(user.resource.cluster ?? '')}, and it is in the watched namespace.`
      : "A fragment names no cluster, so it is taken for this user's.";
  return { reason, span: (section.exists ? section : container).keySpan };
}

function patternWhy(operator: UserOperator | undefined): Why {
  if (!operator?.runs || !operator.pattern) {
    const hidden = operator?.container.get('envFrom').exists
      ? ', unless `envFrom` brings it from outside the files'
      : '';
    return { reason: `\`${PATTERN_VARIABLE}\` is not set${hidden}.`, span: null };
  }
  const { from, field } = operator.pattern;
  const reason = `\`${PATTERN_VARIABLE}\` is set on ${operator.title}${from ? `, from ${from}` : ''}.`;
  return { reason, span: field.fullSpan };
}

function nameWhy({ user, operator }: Located): Why {
  const prefix = operator?.runs ? operator.prefix : undefined;
  return prefix
    ? { reason: "The User Operator's prefix, then the user's name.", span: prefix.field.span }
    : { reason: "The user's name, since the User Operator has no prefix.", span: user.name.span };
}

export function secretContext(analysis: Analysis, about: AboutUser): SecretContext | null {
  const found = locate(analysis, about);
  if (!found) return null;
  return {
    operator: found.operator?.runs ? found.operator.title : null,
    operatorWhy: operatorWhy(found),
    patternWhy: patternWhy(found.operator),
    nameWhy: nameWhy(found),
    // The sample user is not in the files, so no fix may touch it.
    problems: problemsOf(about.item ? found : { ...found, analysis }),
  };
}

/** One Secret under another pattern, or under none, without a pass over the other users. */
export function tryPattern(analysis: Analysis, about: AboutUser & { pattern: string | null }): PatternTrial | null {
  const found = locate(analysis, about);
  if (!found) return null;
  const pattern = about.pattern === null ? undefined : new Pattern(about.pattern);
  const fault = pattern && new Budget().admit(pattern, keysOf([found.user]).keys);
  const trouble = fault?.kind ?? null;
  const config = {
    ...(found.evaluated?.config ?? NO_OPERATOR),
    pattern: about.pattern,
    trouble,
    filter: filterOf(pattern, trouble),
  };
  return { secret: buildSecret(found.user, config).secret, fault: fault ? `The pattern ${fault.cause}.` : null };
}

export function sampleSecret(analysis: Analysis): SampleSecret | null {
  const found = locate(analysis, { item: null });
  if (!found) return null;
  const { file, text } = found.user.resource.doc;
  const edits = [{ file, start: 0, end: 0, text }];
  return { secret: found.secret, rewrite: { ok: true, title: `Add a KafkaUser in ${code(file)}`, edits, notes: [] } };
}
