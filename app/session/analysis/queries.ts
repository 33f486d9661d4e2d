// The worker loads this when it is first asked something, so that the first report does not wait for it.
export { ABOUT_ALL_ENVIRONMENTS, runQuery } from '@slipway/core/engine';
