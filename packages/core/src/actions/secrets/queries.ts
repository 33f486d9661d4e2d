export { sampleSecret, secretContext, tryPattern } from './context.ts';
export { generateSecrets } from './generate.ts';
export { buildPattern, labelChoices } from './pattern-builder.ts';
export { setPattern, stopPruning } from './rewrites.ts';
