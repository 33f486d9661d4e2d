import { type Funcs, fn } from '../template/func.ts';

export const TIME: Funcs = {
  now: fn([], (_, call) => ({ kind: 'unknown', name: 'now', origin: call.origin() })),
  date: fn(['string', 'any'], (_, call) => ({ kind: 'unknown', name: 'now', origin: call.origin() })),
};
