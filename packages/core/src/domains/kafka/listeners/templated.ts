import type { Release } from '../../../model/releases/table.ts';

/** The per-broker fields that have a template, which is named after them. */
export const TEMPLATED = ['host', 'advertisedHost', 'advertisedPort'] as const;

export type Templated = (typeof TEMPLATED)[number];

export const hasTemplate = (release: Release, key: Templated): boolean =>
  key === 'advertisedPort' ? release.portTemplate : release.hostTemplates;
