import { flatMap } from '../../../../base/collections.ts';
import type { Finding } from '../../../../model/problem.ts';
import type { Table } from '../table.ts';
import { checkAddresses } from './addresses.ts';
import { checkBacking } from './backing.ts';
import type { Context } from './context.ts';
import { checkAcrossListeners, checkNamesAndPorts } from './cross-listener.ts';
import { checkFields } from './fields.ts';
import { checkOverrides } from './overrides.ts';

export function checkListeners(tables: readonly Table[], context: Context): Finding[] {
  return [
    ...checkNamesAndPorts(tables.map((table) => table.spec)),
    ...flatMap(tables, (table) => [
      ...checkFields(table.spec, context),
      ...checkOverrides(table, context),
      ...checkAddresses(table, context),
      ...checkBacking(table),
    ]),
    ...checkAcrossListeners(tables),
  ];
}
