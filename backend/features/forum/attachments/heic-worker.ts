// sharp comes without a decoder for HEIC. This one takes seconds and never returns its memory, so it gets a thread.
import { parentPort, workerData } from 'node:worker_threads';
import decode from 'heic-decode';

const pixels = await decode({ buffer: workerData as Uint8Array });
parentPort?.postMessage(pixels, [pixels.data.buffer as ArrayBuffer]);
