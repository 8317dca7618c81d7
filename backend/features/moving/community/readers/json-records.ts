import { z } from 'zod';
import { entriesAt, type Entry, type Finding, MOST_VOTES, Unreadable } from '../records.js';
import { textOf } from './text.js';

const MAX_RECORD_MIB = 64;

export const text = z.string().nullish();
export const flag = z.boolean().nullish();
export const count = z.int().min(0).max(MOST_VOTES);
export const named = z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]);

/**
 * Hands each outermost object of a JSON file to `read`, holding one at a time. The objects may stand alone, in
 * an array, in one array per page or on a line each. They are cut out before they are parsed, so a syntax error
 * costs one record, where a streaming parser would give up the rest of the file.
 */
export async function* jsonRecords(
  file: string,
  encoding: string,
  read: (record: unknown) => Finding[],
): AsyncGenerator<Entry> {
  let record = 0;
  for await (const { text, line, cutOff } of outermostValues(textOf(file, encoding))) {
    yield* entriesAt({ file, line, record: ++record }, () => {
      if (cutOff) throw new Unreadable('cut_off');
      if (!text.startsWith('{')) throw new Unreadable('not_a_record', { text: text.trim().slice(0, 40) });
      return read(parse(text));
    });
  }
}

/** Checks a record's fields, and names the first that is wrong. */
export function fieldsOf<Schema extends z.ZodType>(schema: Schema, record: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(record);
  if (!error) return data;
  throw new Unreadable('bad_field', { field: error.issues[0]?.path.join('.') ?? '' });
}

/** Reads the items of a list within a record, so that a bad comment does not cost its post. */
export function eachOf(list: string, items: unknown[], read: (item: unknown) => Finding[]): Finding[] {
  return items.flatMap((item, index): Finding[] => {
    try {
      return read(item);
    } catch (error) {
      if (error instanceof Unreadable) return [{ fault: error, within: `${list}[${index}]` }];
      throw error;
    }
  });
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Unreadable('bad_json', { reason: error instanceof Error ? error.message : '' });
  }
}

interface Value {
  text: string;
  line: number;
  cutOff?: boolean;
}

async function* outermostValues(pieces: AsyncIterable<string>): AsyncGenerator<Value> {
  let value: Value | undefined;
  let [line, objects, arrays, inString, previous] = [1, 0, 0, false, ''];
  for await (const piece of pieces) {
    let start = 0;
    for (let at = 0; at < piece.length; at++) {
      const char = piece.charAt(at);
      const isEscaped = inString && previous === '\\';
      if (char === '\r' || (char === '\n' && previous !== '\r')) line++;
      previous = isEscaped ? '' : char;

      if (!value && !/[\s,[\]]/.test(char)) [value, start] = [{ text: '', line }, at];
      // A string cannot span lines, so a stray quote does no harm beyond its own.
      if (char === '\n' || char === '\r') inString = false;
      else if (char === '"' && !isEscaped) inString = !inString;
      if (inString) continue;

      if (char === '{') objects++;
      else if (char === '}' && objects > 0) objects--;
      else if (objects === 0 && (char === '[' || char === ']')) arrays += char === '[' ? 1 : -1;
      if (value && objects === 0 && /[},\]\r\n]/.test(char)) {
        yield { ...value, text: value.text + piece.slice(start, char === '}' ? at + 1 : at) };
        value = undefined;
      }
    }
    if (value) value.text += piece.slice(start);
    if (value && value.text.length > MAX_RECORD_MIB * 2 ** 20) {
      throw new Unreadable('record_too_large', { line: value.line, size: MAX_RECORD_MIB });
    }
  }
  if (value ?? arrays > 0) yield { text: '', line, ...value, cutOff: objects + arrays > 0 };
}
