import { getContext, onMount, setContext, untrack } from 'svelte';
import { enclosingPost } from './outcome';

export interface Change {
  /** What the field held before its user touched it. */
  was: string;
  value: string;
  /** What the address asked for at the time. */
  asked?: string;
}

/** What one control holds. Untouched, it follows what is stored; touched, it remembers what that was. */
export class Entry {
  change = $state.raw<Change>();

  /** `asked` comes from the page's address. It counts as the user's own choice, and wins over a draft. */
  constructor(
    private readonly stored: () => string = () => '',
    private asked?: string,
  ) {
    if (asked !== undefined) this.value = asked;
  }

  get was(): string {
    return this.change?.was ?? this.stored();
  }

  get value(): string {
    return this.change?.value ?? this.stored();
  }

  set value(value: string) {
    const { was, asked } = this;
    this.change = value === was && was === this.stored() ? undefined : { was, value, asked };
  }

  /** It holds something that opening the page again would not bring back. */
  get typed(): boolean {
    return this.change !== undefined && this.value !== this.was && this.value !== this.asked;
  }

  restore(change: Change): void {
    const overruled = this.asked !== undefined && this.asked !== change.asked;
    if (!overruled) this.change = change.value === this.stored() ? undefined : change;
  }

  /** Back to how the page opened. */
  revert(): void {
    this.change = undefined;
    if (this.asked !== undefined) this.value = this.asked;
  }

  /** `sent` has been stored. What was typed while it was on its way is a change to that. */
  settle(sent: string | undefined): void {
    const { value } = this;
    this.asked = undefined;
    this.change = this.change && sent !== undefined && sent !== value ? { was: sent, value } : undefined;
  }
}

export interface Control {
  name: string;
  /** For one checkbox among several of a name: what it sends. */
  option?: string;
  entry: Entry;
  /** Only a form with a `long` text keeps a draft, and a `hidden` field is not worth one by itself. */
  sort?: 'long' | 'hidden';
}

export const keyOf = ({ name, option }: Control): string => (option ? `${name}=${option}` : name);

class Controls {
  all = $state.raw<Control[]>([]);
}

const CONTROLS = Symbol('controls');

export const collectControls = (): Controls => setContext(CONTROLS, new Controls());

/** Call it while a control is set up. Tells whether there is a Form around it. */
export function joinForm(describe: () => Control): boolean {
  const controls = getContext<Controls | undefined>(CONTROLS);
  if (!controls) return false;
  const control = untrack(describe);
  const { name, option, entry } = control;

  // Without a script the form comes back on a new page, which must hold what was typed, and over what.
  const posted = enclosingPost()();
  if (posted && (option || name in posted)) {
    const read = (sent: string[] = []): string =>
      (option ? sent.find((value) => value === option) : sent[0]?.replaceAll('\r\n', '\n')) ?? '';
    const [was, value] = [read(posted[`_was.${name}`]), read(posted[name])];
    entry.change = was === value ? undefined : { was, value };
  }

  onMount(() => {
    controls.all = [...controls.all, control];
    return () => (controls.all = controls.all.filter((other) => other !== control));
  });
  return true;
}
