export { explainInjection } from './explain.ts';
export { generatePods } from './generate.ts';
export { requestSidecar } from './request-sidecar.ts';
