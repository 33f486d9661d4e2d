// Loaded once the files call for more than a quick report, or something is asked.
export { createEngineWith } from '@slipway/core/engine';
