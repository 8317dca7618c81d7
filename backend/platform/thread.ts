import { once } from 'node:events';
import { Worker, type WorkerOptions } from 'node:worker_threads';
import { programPath } from './package-root.js';

const IDLE_MS = 60_000;

/** Answers one question at a time. It is started on demand, and ended when it is stuck or idle. */
export class Thread<Question, Answer> {
  private worker?: Worker;
  private idle?: NodeJS.Timeout;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly module: string,
    private readonly patienceMs: number,
    private readonly options: WorkerOptions,
  ) {}

  /** Undefined if the thread fails, or takes too long. */
  ask(question: Question): Promise<Answer | undefined> {
    return (this.turn = this.turn.then(() => this.send(question)).catch(() => this.end()));
  }

  private async send(question: Question): Promise<Answer> {
    clearTimeout(this.idle);
    const worker = (this.worker ??= new Worker(programPath(this.module), this.options).on('error', () =>
      this.end(),
    ));
    worker.ref();
    worker.postMessage(question);
    const [answer] = (await once(worker, 'message', { signal: AbortSignal.timeout(this.patienceMs) })) as [
      Answer,
    ];
    worker.unref();
    this.idle = setTimeout(() => this.end(), IDLE_MS).unref();
    return answer;
  }

  private end(): undefined {
    void this.worker?.terminate();
    this.worker = undefined;
  }
}
