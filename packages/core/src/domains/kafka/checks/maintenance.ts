/** `maintenanceTimeWindows`, which are Quartz cron expressions. Only what Quartz surely refuses is reported. */

import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import type { Resource } from '../../../workspace/resources.ts';
import { unusableWindow } from './rules/components.ts';

const RANGES = [
  ['second', 0, 59],
  ['minute', 0, 59],
  ['hour', 0, 23],
  ['day of the month', 1, 31],
  ['month', 1, 12],
  ['day of the week', 1, 7],
] as const;

function faultOf(parts: readonly string[]): string | undefined {
  if (parts.length < RANGES.length) return 'has fewer than six fields, of which the first is the second';
  if ((parts[3] === '?') === (parts[5] === '?'))
    return 'needs `?` for exactly one of the day of the month and the day of the week';
  for (const [at, [name, least, most]] of RANGES.entries()) {
    const items = (parts[at] ?? '').split(',').filter((item) => /^\d+(?:-\d+)?$/.test(item));
    const outside = items.flatMap((item) => item.split('-').map(Number)).find((value) => value < least || value > most);
    if (outside !== undefined) return `has the ${name} ${outside}, outside ${least}–${most}`;
  }
  return undefined;
}

export function checkMaintenanceWindows(kafka: Resource): Finding[] {
  return kafka.root.get('spec', 'maintenanceTimeWindows').items.flatMap((field) => {
    if (field.string === undefined || field.unknown) return [];
    const parts = field.string.trim().split(/\s+/);
    const fault = faultOf(parts);
    const remedy = 'Write one such as `* * 0-1 ? * SUN`.';
    if (fault) {
      const message = `${code(field.string)} ${fault}, so the operator never renews certificates in this window or in those after it. ${remedy}`;
      return unusableWindow.at(field, message);
    }
    if (!/^\d+$/.test(parts[0] ?? '')) return [];
    const message = `${code(field.string)} matches only one second of a minute, and the operator renews certificates only if it happens to look then. ${remedy}`;
    return unusableWindow.at(field, message, { severity: 'info' });
  });
}
