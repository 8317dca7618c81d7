import { fork, type ChildProcess } from 'node:child_process';
import type { App } from '../../../../core/index.js';
import { programPath } from '../../../../platform/package-root.js';
import type { Asking, Model } from '../model.js';
import { modelFolder } from './download.js';
import { runtimeFolder } from './runtime.js';
import type { Question, Reply, Setup } from './runner.js';

interface Request {
  question: Question;
  signal: AbortSignal;
  resolve(vector: number[]): void;
  reject(error: unknown): void;
}

// The native build would otherwise report to its makers.
const QUIET = { ORT_DISABLE_TELEMETRY: '1' };

function nextVector(runner: ChildProcess): Promise<number[]> {
  return new Promise<number[]>((resolve, reject) => {
    runner.once('message', (reply: Reply) =>
      'fault' in reply ? reject(new Error(reply.fault)) : resolve(reply.vector),
    );
    runner.once('close', () => reject(new Error("The model's process ended. It may lack memory.")));
    runner.once('error', reject);
  }).finally(() => ['message', 'close', 'error'].forEach((event) => runner.removeAllListeners(event)));
}

/**
 * A process of its own, so that a fault in native code cannot end the site. It gets one text at a time: a search
 * then waits for one post at most, and a processor gains nothing from several.
 */
class LocalModel implements Model {
  readonly batch = 16;
  private readonly waiting: Record<'urgent' | 'other', Request[]> = { urgent: [], other: [] };
  private runner?: ChildProcess;
  private busy = false;
  private closed = false;

  constructor(private readonly setup: Setup) {}

  embed(texts: string[], { urgent, signal, tokens }: Asking): Promise<number[][]> {
    const late = new Promise<never>((_, reject) =>
      signal.addEventListener('abort', () => reject(new Error('The model did not answer in time.'))),
    );
    const vectors = texts.map(
      (text) =>
        new Promise<number[]>((resolve, reject) => {
          signal.throwIfAborted();
          this.waiting[urgent ? 'urgent' : 'other'].push({
            question: { text, tokens },
            signal,
            resolve,
            reject,
          });
        }),
    );
    if (!this.busy) void this.work();
    return Promise.race([Promise.all(vectors), late]);
  }

  close(): Promise<void> {
    this.closed = true;
    this.runner?.kill('SIGKILL');
    return Promise.resolve();
  }

  private async work(): Promise<void> {
    this.busy = true;
    for (let request; (request = this.waiting.urgent.shift() ?? this.waiting.other.shift());) {
      if (request.signal.aborted) continue;
      try {
        const runner = this.runner?.connected ? this.runner : await this.start();
        runner.send(request.question);
        request.resolve(await nextVector(runner));
      } catch (error) {
        // The next call starts another.
        this.runner?.kill('SIGKILL');
        this.runner = undefined;
        for (const failed of [request, ...this.waiting.other.splice(0)]) failed.reject(error);
      }
    }
    this.busy = false;
  }

  private async start(): Promise<ChildProcess> {
    if (this.closed) throw new Error('The model is closed.');
    this.runner = fork(programPath('features/search/meaning/local/runner'), [JSON.stringify(this.setup)], {
      execArgv: ['--max-semi-space-size=2'],
      env: { ...process.env, ...QUIET },
    });
    await nextVector(this.runner);
    return this.runner;
  }
}

export async function localModel(app: App, name: string): Promise<Model> {
  const [model, runtime] = [await modelFolder(app, name), await runtimeFolder(app)];
  return new LocalModel({ model, runtime, threads: app.config.meaning.threads });
}
