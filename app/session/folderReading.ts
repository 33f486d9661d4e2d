/** What reading a folder needs of the core. It is loaded only once a folder is opened. */
export { readFolder } from '@slipway/core/folder';
export { toDiskFile } from '@slipway/core/view';
