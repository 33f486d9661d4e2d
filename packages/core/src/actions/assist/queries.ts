export { complete } from './complete.ts';
export { definition } from './definition.ts';
export { hints } from './hints.ts';
export { hover } from './hover.ts';
