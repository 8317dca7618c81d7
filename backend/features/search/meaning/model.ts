export interface Asking {
  urgent: boolean;
  signal: AbortSignal;
  /** How far a local model reads each text. */
  tokens: number;
}

/** Turns texts into vectors. */
export interface Model {
  /** How many texts it is given at once while indexing. */
  batch: number;
  /** One vector for each text. An `urgent` call has someone waiting, and goes before the others. */
  embed(texts: string[], options: Asking): Promise<number[][]>;
  close(): Promise<void>;
}

/** The model would not take these texts, though it may take others. */
export class TextsRefused extends Error {}

export class AskedToWait extends Error {
  constructor(
    message: string,
    readonly seconds: number,
  ) {
    super(message);
  }
}

// What a text is about shows in its start. An ideograph says as much as three letters, and costs a model as much.
const EMBEDDED_LETTERS = 640;
const WIDE = /[\u2e80-\uffff]/;

/** The start of a text, on one line, as far as a model reads it. */
export function startOf(text: string): string {
  const line = text
    .slice(0, 8 * EMBEDDED_LETTERS)
    .replace(/\s+/g, ' ')
    .trim();
  let end = 0;
  for (let room = EMBEDDED_LETTERS; room > 0 && end < line.length; end++)
    room -= WIDE.test(line.charAt(end)) ? 3 : 1;
  return line.slice(0, end).toWellFormed();
}
