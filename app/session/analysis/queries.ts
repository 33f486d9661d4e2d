// The worker loads this when it is first asked something, so that the first report does not wait for it.
export { runQuery } from '@slipway/core/engine';
