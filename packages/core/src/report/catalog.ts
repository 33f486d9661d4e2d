/** Every problem code. The reference page and the shared rule tests are made from this list. */

import * as access from '../domains/access/rules.ts';
import * as clients from '../domains/clients/rules.ts';
import * as sidecars from '../domains/injector/configs/rules.ts';
import * as pods from '../domains/injector/pods/rules.ts';
import * as install from '../domains/install/rules.ts';
import * as components from '../domains/kafka/checks/rules/components.ts';
import * as exposure from '../domains/kafka/checks/rules/exposure.ts';
import * as podsAndStorage from '../domains/kafka/checks/rules/nodes.ts';
import * as clusters from '../domains/kafka/cluster/rules.ts';
import * as brokerConfig from '../domains/kafka/config/rules.ts';
import * as kraft from '../domains/kafka/kraft/rules.ts';
import * as listeners from '../domains/kafka/listeners/rules.ts';
import * as nodes from '../domains/kafka/nodes/rules.ts';
import * as routes from '../domains/routes/rules.ts';
import * as schemaFields from '../domains/schema/rules/fields.ts';
import * as schemaObjects from '../domains/schema/rules/objects.ts';
import * as users from '../domains/secrets/refusal-rules.ts';
import * as labels from '../domains/secrets/rules.ts';
import * as syntax from '../domains/syntax/rules.ts';
import * as topics from '../domains/topics/rules.ts';
import * as limits from '../model/limit-rules.ts';
import type { Rule, RuleEntry } from '../model/rule.ts';
import * as helm from '../render/helm/rules.ts';
import * as kustomize from '../render/kustomize/rules.ts';
import * as render from '../render/rules.ts';
import { badSetting } from '../workspace/settings.ts';

const groups: readonly Readonly<Record<string, Rule>>[] = [
  syntax,
  schemaObjects,
  schemaFields,
  listeners,
  nodes,
  kraft,
  clusters,
  podsAndStorage,
  exposure,
  components,
  labels,
  users,
  access,
  routes,
  // One line for each module that exports only rules.
  clients,
  install,
  brokerConfig,
  topics,
  sidecars,
  pods,
  render,
  kustomize,
  helm,
  limits,
  { badSetting },
];

export const RULES = groups.flatMap((group) => Object.values(group)) as unknown as readonly (Rule & RuleEntry)[];
