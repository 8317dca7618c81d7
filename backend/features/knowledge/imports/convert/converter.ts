import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import {
  ConversionFailure,
  type Conversion,
  type ConversionLimits,
  type ConversionReply,
  type Source,
} from './conversion.js';
import { programPath } from '../../../../platform/package-root.js';

/** Converts one source after another in a process of its own, so that no file can stall or bloat the server. */
export class Converter {
  private child?: ChildProcess;

  constructor(
    private readonly limits: ConversionLimits,
    private readonly signal: AbortSignal,
  ) {}

  async convert(source: Source): Promise<Conversion> {
    const reply = await this.ask(source);
    if ('conversion' in reply) return reply.conversion;
    this.close();
    throw new ConversionFailure(reply.failure, reply.detail);
  }

  close(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }

  private async ask(source: Source): Promise<ConversionReply> {
    const child = (this.child ??= this.start());
    const over = new AbortController();
    const deadline = AbortSignal.timeout(this.limits.convert_seconds * 1000);
    const signal = AbortSignal.any([this.signal, deadline, over.signal]);
    try {
      child.send({ source, limits: this.limits });
      return await Promise.race([
        once(child, 'message', { signal }).then(([reply]) => reply as ConversionReply),
        once(child, 'close', { signal }).then(() => ({ failure: 'out_of_memory' as const })),
      ]);
    } catch (error) {
      if (deadline.aborted) return { failure: 'too_slow' };
      throw error;
    } finally {
      over.abort();
    }
  }

  private start(): ChildProcess {
    return fork(
      programPath('features/knowledge/imports/convert/watchdog'),
      [String(this.limits.convert_memory_bytes)],
      {
        serialization: 'advanced',
        stdio: 'ignore',
        execArgv: [],
        // It parses strangers' files, so it is not told the server's secrets.
        env: {},
      },
    );
  }
}
