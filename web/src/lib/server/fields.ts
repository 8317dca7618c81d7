import { createHash } from 'node:crypto';

/** Reads a posted form or a query string. Whether a value is allowed is for the operation to say. */
export class Fields {
  constructor(readonly data: FormData | URLSearchParams) {}

  /** Browsers send every line break as CRLF, whatever was typed. */
  text(name: string): string {
    const value = this.data.get(name);
    return typeof value === 'string' ? value.replaceAll('\r\n', '\n') : '';
  }

  optional(name: string): string | undefined {
    return this.text(name) || undefined;
  }

  /** These fields as an operation's arguments. */
  pick<Name extends string>(...names: Name[]): Partial<Record<Name, string>> {
    return Object.fromEntries(names.map((name) => [name, this.text(name)]).filter(([, value]) => value));
  }

  /** An `idempotency_key` for these fields of a form with an `attempt`: the same only if that form sends them again. */
  attemptKey(...names: string[]): string | undefined {
    if (!this.optional('attempt')) return undefined;
    const sent = JSON.stringify(this.pick('attempt', ...names));
    return createHash('sha256').update(sent).digest('base64url');
  }

  /** The same only while all that the user chose is the same. Texts, and the form's own fields, do not count. */
  choicesKey(): string {
    const names = [...new Set(this.data.keys())].filter(
      (name) => !/^(_|attempt$|next$|publish$)/.test(name) && !this.isLong(name),
    );
    const chosen = JSON.stringify(names.sort().map((name) => [name, this.list(name)]));
    return createHash('sha256').update(chosen).digest('base64url');
  }

  /** One of the operation's fixed values, such as a kind or a role. An empty one counts as left out. */
  choice<Value extends string | undefined>(name: string): Value {
    return this.optional(name) as Value;
  }

  number<Value extends number = number>(name: string): Value {
    return Number(this.optional(name)) as Value;
  }

  optionalNumber<Value extends number = number>(name: string): Value | undefined {
    return this.optional(name) === undefined ? undefined : this.number<Value>(name);
  }

  checked(name: string): boolean {
    return !['', 'false', '0'].includes(this.text(name));
  }

  /** Every value sent under the name, as checkboxes send them. */
  list<Value extends string = string>(name: string): Value[] {
    return this.data.getAll(name).filter((value): value is Value => typeof value === 'string');
  }

  /** The entries of one field, typed with commas between them. */
  commaList(name: string): string[] {
    return this.list(name)
      .flatMap((text) => text.split(/[,，、\n]/))
      .map((entry) => entry.trim())
      .filter(Boolean);
  }

  /** What its user put into a list and took out of it, by checkboxes or between commas. */
  listChange(name: string): { added: string[]; removed: string[] } {
    const [before, after] = [new Set(this.commaList(`_was.${name}`)), new Set(this.commaList(name))];
    return {
      added: [...after].filter((item) => !before.has(item)),
      removed: [...before].filter((item) => !after.has(item)),
    };
  }

  isLong(name: string): boolean {
    return this.list('_long').includes(name);
  }

  /** Its user changed it. A browser by itself drops the line break that opens a text area, and any in one line. */
  touched(name: string): boolean {
    const shown = (text: string): string =>
      this.isLong(name) ? text.replace(/^\n+/, '') : text.replaceAll('\n', '').trim();
    return this.data.has(name) && shown(this.text(name)) !== shown(this.text(`_was.${name}`));
  }

  /** A file input left empty sends a file with no name. */
  files(name: string): File[] {
    return this.data.getAll(name).filter((value): value is File => typeof value !== 'string' && !!value.name);
  }
}
