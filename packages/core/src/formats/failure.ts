export type FailureKind = 'damaged' | 'cut-off' | 'oversized' | 'newer' | 'empty';

/** Why something could not be read. The message gives the cause and the way out. */
export interface Failure {
  ok: false;
  kind: FailureKind;
  message: string;
}

export type ReadResult<Value> = { ok: true; value: Value } | Failure;

/** What is being read, as a message names it. */
export type Carrier = 'link' | 'file' | 'saved workspace';

const WAY_OUT: Record<Carrier, string> = {
  link: 'Ask for the link again, or for the workspace as a file.',
  file: 'Ask for the file again, or unpack it and open the files in it.',
  'saved workspace': 'Download it to get at the text inside.',
};

export function failure(carrier: Carrier, kind: FailureKind, cause: string): Failure {
  const wayOut =
    kind === 'newer' ? 'Reload while online to update Slipway, or open it in a newer copy.' : WAY_OUT[carrier];
  return { ok: false, kind, message: `This ${carrier} ${cause}. ${wayOut}` };
}

export const damaged = (carrier: Carrier, how: string): Failure => failure(carrier, 'damaged', `is damaged: ${how}`);

export const newer = (carrier: Carrier, version: number): Failure =>
  failure(carrier, 'newer', `is in format ${version}, from a newer Slipway than this one`);
