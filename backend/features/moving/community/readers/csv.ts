import { entriesAt, type Entry, type ReadOptions } from '../records.js';
import { findHeader, type Header } from './csv-columns.js';
import { readRow, type Table } from './csv-post.js';
import { csvRows, type Row } from './csv-rows.js';
import { orderShownBy } from './dates.js';

const BUGZILLA_STEP =
  /^(?:UNCONFIRMED|CONFIRMED|NEW|ASSIGNED|IN_PROGRESS|REOPENED|RESOLVED|VERIFIED|CLOSED)$/;
const JIRA_SIGN =
  /\{(?:code|noformat|quote|panel|color)[:}]|^h[1-6]\. |\[~|\|https?:\/\/[^\s\]]{1,500}\]|^\|\|/m;
const MARKDOWN_SIGN = /^```|^#{2,6} |\]\(https?:|\*\*\w[^*\n]{0,200}\*\*|`[^`\n]{1,200}`/m;

/** A table with a row for each post. Comments are in columns of their own, or in rows that name their post. */
export async function* readCsv(file: string, given: ReadOptions): AsyncGenerator<Entry> {
  const header = await findHeader(file, given.encoding);
  const rows = (): AsyncGenerator<Row> => filledRows(csvRows(file, given.encoding, header.delimiter), header);
  const table = await survey(rows(), header, given);
  if (header.unused.length > 0) {
    yield { place: { file }, note: { key: 'unused_columns', values: { columns: header.unused.join(', ') } } };
  }
  if (!header.has('kind') && !table.options.kind) yield { place: { file }, note: { key: 'no_kind_column' } };
  const { tracker } = table.header;
  if (tracker && !header.has('restricted') && !given.assumePublic)
    yield { place: { file }, note: { key: 'no_restricted_column' } };
  for await (const { cells, row, line, fault } of rows()) {
    const place = { file, row, line };
    yield* fault ? [{ place, fault }] : entriesAt(place, () => readRow(cells, table));
  }
}

async function* filledRows(rows: AsyncIterable<Row>, header: Header): AsyncGenerator<Row> {
  let headings = '';
  for await (const row of rows) {
    const content = row.cells.join('').trim();
    if (row.row === header.row) headings = content;
    // Files that were joined together repeat their headings.
    if (row.row > header.row && (row.fault ?? (content && content !== headings))) yield row;
  }
}

/** Learns from all rows what one alone may not tell. */
async function survey(rows: AsyncIterable<Row>, header: Header, given: ReadOptions): Promise<Table> {
  const orders = new Set<ReadOptions['dateOrder']>();
  const names = new Map<string, string>();
  const [authors, steps] = [new Set<string>(), new Set<string>()];
  let jiraLead = 0;
  for await (const { cells } of rows) {
    for (const author of header.cellsOf(cells, 'author')) authors.add(author);
    for (const step of header.cellsOf(cells, 'status')) steps.add(step);
    for (const text of [...header.cellsOf(cells, 'body'), ...header.cellsOf(cells, 'comment')])
      jiraLead += JIRA_SIGN.test(text) ? 1 : MARKDOWN_SIGN.test(text) ? -1 : 0;
    for (const column of ['created', 'updated', 'responded_at'] as const)
      orders.add(orderShownBy(header.cellsOf(cells, column)[0] ?? ''));
    for (const column of ['author', 'assignee'] as const) {
      const [[id], [name]] = [header.cellsOf(cells, `${column}_id`), header.cellsOf(cells, column)];
      if (id && name) names.set(id, name);
    }
  }
  // One 25/12/2024 in the file settles what 01/02/2024 means, unless another date says the opposite.
  orders.delete(undefined);
  // Only its keys prove Jira: other programs' exports also have a "Summary" and an "Issue id".
  const isSurelyJira = header.tracker === 'jira' && header.has('shown_id');
  const hasBugzillaSteps = steps.size > 0 && [...steps].every((step) => BUGZILLA_STEP.test(step));
  const tracker = header.tracker && !isSurelyJira && hasBugzillaSteps ? 'bugzilla' : header.tracker;
  const isJiraMarkup = isSurelyJira || (tracker === 'jira' ? jiraLead >= 0 : !tracker && jiraLead > 0);
  const options: ReadOptions = {
    ...given,
    dateOrder: given.dateOrder ?? (orders.size === 1 ? [...orders][0] : undefined),
    markup: given.markup ?? (isJiraMarkup ? 'jira' : 'markdown'),
    kind: given.kind ?? (tracker === 'bugzilla' ? 'bug' : undefined),
  };
  return { header: { ...header, tracker }, options, names, authors };
}
