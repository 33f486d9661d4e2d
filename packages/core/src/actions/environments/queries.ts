export { declareEnvironment } from './declare.ts';
export { placeFile } from './place.ts';
export { renderedSource, renderedText } from './rendered.ts';
