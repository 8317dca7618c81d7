import { parentPort } from 'node:worker_threads';
import { wordsOf } from './words.js';

parentPort?.on('message', (question: Parameters<typeof wordsOf>) =>
  parentPort?.postMessage(wordsOf(...question)),
);
