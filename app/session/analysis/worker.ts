import type { Request, Response } from './protocol.ts';
import { createResponder } from './responder.ts';

const respond = createResponder();

self.onmessage = async ({ data }: MessageEvent<Request>): Promise<void> => {
  try {
    self.postMessage(await respond(data));
  } catch (error) {
    self.postMessage({
      type: 'failed',
      message: error instanceof Error ? error.message : String(error),
    } satisfies Response);
  }
};
