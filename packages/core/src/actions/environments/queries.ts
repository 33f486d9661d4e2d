export { renderedSource, renderedText } from './rendered.ts';
