/** Choosing among the environments of an input. */
import type { Analysis } from '@slipway/core/engine';
import { code, type EnvironmentSummary, environmentNamed, listOf } from '@slipway/core/view';
import { wayOut } from './command.ts';
import { Failure } from './failure.ts';

const LISTED = 8;

const namesOf = (all: readonly EnvironmentSummary[]): string =>
  listOf(
    all.map(({ name }) => code(name)),
    'or',
    LISTED,
  );

export function requireEnvironment(all: readonly EnvironmentSummary[], name: string): EnvironmentSummary {
  const found = environmentNamed(all, name);
  if (found) return found;
  const names = all.flatMap((one) => [one.name, one.label]);
  const otherwise = all.length > 0 ? `Use ${namesOf(all)}.` : 'These files have no overlay, chart or Application.';
  throw new Failure(`no environment is named ${code(name)}. ${wayOut(name, names, otherwise)}`);
}

/** For a command that works on one: the only one that fits, or null for the plain files. */
export function soleEnvironment({ report }: Analysis, fits: (one: EnvironmentSummary) => boolean): string | null {
  const [only, ...others] = report.detail.environments.filter(fits);
  if (only && others.length > 0)
    throw new Failure(`there are several environments. Give --environment with ${namesOf([only, ...others])}.`);
  return only?.name ?? null;
}
