export { annotateSidecar } from './annotate.ts';
export { generateSidecarConfigMap } from './generate.ts';
export { overrideSidecarItem } from './override.ts';
export { pointLatestAt, startSidecarVersion } from './versions.ts';
