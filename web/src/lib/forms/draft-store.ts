import type { Change } from './entry.svelte';

export interface Draft {
  /** By the key of each control that was touched. */
  changes: Record<string, Change>;
  carried: Record<string, string>;
  written?: number;
}

const PREFIX = 'stoa:draft:';
/** Written over a draft just before it is removed, to tell the tabs that show it not to keep it. */
const ENDED = 'ended';

/** A browser that refuses storage only goes without drafts. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function end(key: string): void {
  localStorage.setItem(key, ENDED);
  localStorage.removeItem(key);
}

/** For signing out: the next user of this browser must find nothing. */
export function forgetDrafts(): void {
  const keysIn = (storage: Storage): string[] => Object.keys(storage).filter((key) => key.startsWith(PREFIX));
  attempt(() => {
    keysIn(localStorage).forEach(end);
    for (const key of keysIn(sessionStorage)) sessionStorage.removeItem(key);
  });
}

/** An earlier release stored each field's value alone. Not knowing what it replaces, it can overwrite nothing. */
function parse(text: string): Draft {
  const stored: Draft | Record<string, string> = JSON.parse(text);
  if (typeof stored.changes === 'object') return stored as Draft;
  const carried = stored as Record<string, string>;
  const filled = Object.entries(carried).filter(([, value]) => value);
  return { carried, changes: Object.fromEntries(filled.map(([name, value]) => [name, { was: '', value }])) };
}

/**
 * One open form's draft, in the browser's storage. A tab that only shows a draft makes no copy of it, and a tab
 * whose draft was changed by another moves to a key of its own, so that neither can erase what the other holds.
 */
export class DraftStore {
  private readonly subject: string;
  private key: string | undefined;
  /** What this tab last read or wrote there. */
  private seen: string | null = null;

  /** A draft belongs to its writer, on a shared computer too. */
  constructor(writer: number, name: string) {
    this.subject = `${PREFIX}${writer}:${name}`;
  }

  private keys(): string[] {
    return Object.keys(localStorage).filter((key) => key.startsWith(`${this.subject}|`));
  }

  private get isOwn(): boolean {
    return sessionStorage.getItem(this.subject) === this.key;
  }

  private get isIntact(): boolean {
    return this.key !== undefined && localStorage.getItem(this.key) === this.seen;
  }

  /** The draft that this tab left, or else the one last written in. */
  open(): Draft | undefined {
    return attempt(() => {
      const keys = this.keys();
      const written = (key: string): number => parse(localStorage.getItem(key) ?? '').written ?? 0;
      this.key =
        keys.find((key) => key === sessionStorage.getItem(this.subject)) ??
        keys.sort((a, b) => written(a) - written(b)).at(-1);
      this.seen = this.key ? localStorage.getItem(this.key) : null;
      return this.seen ? parse(this.seen) : undefined;
    });
  }

  /** Tells whether it is now stored. */
  save(draft: Draft): boolean {
    const saved = attempt(() => {
      const key = (this.isIntact && this.key) || `${this.subject}|${Date.now()}${Math.random()}`;
      const text = JSON.stringify({ ...draft, written: Date.now() });
      localStorage.setItem(key, text);
      [this.key, this.seen] = [key, text];
      sessionStorage.setItem(this.subject, key);
      sessionStorage.removeItem(`${this.subject}|discarded`);
      return true;
    });
    return saved ?? false;
  }

  remove(): void {
    attempt(() => this.isIntact && this.key && localStorage.removeItem(this.key));
    this.key = undefined;
  }

  /** Its text has been posted, so no copy of it may come back. */
  end(): void {
    const changesIn = (text: string | null): string => JSON.stringify(parse(text ?? '').changes);
    attempt(() => {
      for (const key of this.keys())
        if (changesIn(localStorage.getItem(key)) === changesIn(this.seen)) end(key);
    });
    this.key = undefined;
  }

  /** The tab remembers it, so that this can be undone. */
  discard(draft: Draft): void {
    attempt(() => sessionStorage.setItem(`${this.subject}|discarded`, JSON.stringify(draft)));
    this.remove();
  }

  discarded(): Draft | undefined {
    return attempt(() => parse(sessionStorage.getItem(`${this.subject}|discarded`) ?? ''));
  }

  /** Another tab has changed the storage. A tab that wrote this draft keeps its own; one that only shows it follows. */
  hear({ key, newValue }: StorageEvent): { show: Draft | undefined } | 'keep' | undefined {
    if (key !== this.key) return undefined;
    if (newValue !== ENDED && this.isOwn) return 'keep';
    this.seen = newValue;
    if (newValue && newValue !== ENDED) return { show: parse(newValue) };
    this.key = undefined;
    return { show: undefined };
  }
}
