// Loaded once the files hold a chart.
export { renderChart as helm } from '@slipway/core/engine';
