import { Readable } from 'node:stream';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseAtOnce } from 'csv-parse/sync';
import { type Message, Unreadable } from '../records.js';
import { textOf } from './text.js';

export interface Row {
  cells: string[];
  row: number;
  line: number;
  fault?: Message;
}

const MAX_ROW_MIB = 16;

/** The rows of a file, numbered as a spreadsheet and as an editor would show them. */
export async function* csvRows(file: string, encoding: string, delimiter: string): AsyncGenerator<Row> {
  const strict: Options = {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    ltrim: delimiter !== '\t',
  };
  // Skipping, not failing: a failed stream drops the good rows that it still holds.
  const parser = parse({
    ...strict,
    relax_quotes: true,
    raw: true,
    skip_records_with_error: true,
    max_record_size: MAX_ROW_MIB * 2 ** 20,
  });
  let isCutOff = false;
  parser.on('skip', () => (isCutOff = true));
  const text = Readable.from(textOf(file, encoding)).on('error', (error) => parser.destroy(error));

  let [row, line] = [1, 1];
  try {
    for await (const { record, raw } of text.pipe(parser) as AsyncIterable<{
      record: string[];
      raw: string;
    }>) {
      const lines = raw.trimEnd().split(/\r\n|\r|\n/).length;
      const fault = lines > 1 && !isWellQuoted(raw, strict) ? new Unreadable('open_quote') : undefined;
      yield { cells: record, row, line, fault };
      [row, line] = [row + 1, line + lines];
    }
    if (isCutOff) yield { cells: [], row, line, fault: new Unreadable('open_quote') };
  } finally {
    text.destroy();
  }
}

// A stray quote within a line is harmless, but one that is left open swallows the rows after it.
function isWellQuoted(raw: string, options: Options): boolean {
  try {
    parseAtOnce(raw, options);
    return true;
  } catch (error) {
    if (error instanceof CsvError) return false;
    throw error;
  }
}
