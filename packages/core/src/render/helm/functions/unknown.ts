/** Functions whose result differs with each run, or that ask a cluster or the network. */

import { type Func, type Funcs, fn, type Param } from '../template/func.ts';
import { dict, placeholderFor, type Struct, str } from '../template/value.ts';

const text = (name: string, ...params: Param[]): [string, Func] => [
  name,
  { ...fn(params, () => placeholderFor(name)), unknown: 'text' },
];

const random = (name: string): [string, Func] => [
  name,
  fn(['int'], ([{ value }]) => (value > 0 ? placeholderFor(name) : '')),
];

function certificate(name: string, ...params: Param[]): [string, Func] {
  const run = (): Struct => ({
    kind: 'struct',
    type: 'sprig.certificate',
    fields: new Map(['Cert', 'Key'].map((field) => [field, str(placeholderFor(`${name}.${field}`))])),
  });
  return [name, { ...fn(params, run), unknown: 'passes' }];
}

export const UNKNOWN: Funcs = {
  ...Object.fromEntries([
    ...['randAlphaNum', 'randAlpha', 'randAscii', 'randNumeric', 'randBytes'].map(random),
    text('uuidv4'),
    text('bcrypt', 'string'),
    text('htpasswd', 'string', 'string'),
    text('genPrivateKey', 'string'),
    certificate('genCA', 'string', 'int'),
    certificate('genCAWithKey', 'string', 'int', 'string'),
    certificate('buildCustomCert', 'string', 'string'),
    certificate('genSelfSignedCert', 'string', 'any', 'any', 'int'),
    certificate('genSelfSignedCertWithKey', 'string', 'any', 'any', 'int', 'string'),
    certificate('genSignedCert', 'string', 'any', 'any', 'int', 'any'),
    certificate('genSignedCertWithKey', 'string', 'any', 'any', 'int', 'any', 'string'),
  ]),
  shuffle: fn(['string'], ([{ value }]) => value && placeholderFor('shuffle')),
  encryptAES: fn(['string', 'string'], ([, { value }]) => value && placeholderFor('encryptAES')),
  randInt: fn(['int', 'int'], (_, call) => ({ kind: 'unknown', name: 'randInt', origin: call.origin() })),
  // `helm template` asks no cluster and no name server, and gives these.
  lookup: fn(['string', 'string', 'string', 'string'], () => dict()),
  getHostByName: fn(['string'], () => ''),
};
