import { setTimeout as sleep } from 'node:timers/promises';

export interface Turn {
  end(): void;
}

/** One request of a reader is several queries, with about this long between them at most. */
const QUIET_MS = 15;

/** Who has the embedded database's one session. The site is its owner, and a command beside it a guest. */
export class Turns {
  private last: Promise<void> = Promise.resolve();
  private waiting = 0;
  private ownerSeenAt = -Infinity;
  private ownerFirstUntil = 0;

  get isWanted(): boolean {
    return this.waiting > 0;
  }

  take(): Promise<Turn> {
    return this.queue(() => (this.ownerSeenAt = performance.now()));
  }

  /**
   * Lets the site finish what has piled up, or each of its queries would wait for a whole turn of the guest's.
   * A site that is never quiet still leaves the guest a third of the time.
   */
  async takeAsGuest(): Promise<Turn> {
    const isOwnerBusy = (): boolean => this.isWanted || performance.now() < this.ownerSeenAt + QUIET_MS;
    // The engine computes without a break, so what the site has sent meanwhile is read only now.
    if (performance.now() + QUIET_MS < this.ownerFirstUntil) await sleep(1);
    while (performance.now() < this.ownerFirstUntil && isOwnerBusy()) await sleep(2);
    return this.queue((took) => (this.ownerFirstUntil = performance.now() + 2 * took));
  }

  private async queue(onEnd: (milliseconds: number) => void): Promise<Turn> {
    const earlier = this.last;
    let free: () => void;
    this.last = new Promise((resolve) => (free = resolve));
    this.waiting++;
    await earlier;
    this.waiting--;
    const start = performance.now();
    return {
      end() {
        onEnd(performance.now() - start);
        free();
      },
    };
  }
}
