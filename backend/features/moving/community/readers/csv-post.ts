import type { PostStatus } from '../../../forum/posts/index.js';
import { jiraToMarkdown } from '../markup/jira.js';
import { link, literal } from '../markup/markdown.js';
import {
  type Finding,
  type ForeignComment,
  type ForeignPost,
  type ForeignWriting,
  type Message,
  type Person,
  type ReadOptions,
  type Thread,
  MOST_VOTES,
  Unreadable,
} from '../records.js';
import type { Column, Header } from './csv-columns.js';
import { readDate } from './dates.js';
import { CLOSED, kindAmong, priorityAmong, statusOfResolution, statusOfStep } from './vocabulary.js';

export interface Table {
  header: Header;
  options: ReadOptions;
  /** Jira Cloud names the writers of comments only by the id of their account. */
  names: Map<string, string>;
  authors: Set<string>;
}

interface Row extends Table {
  all: (column: Column) => string[];
  cell: (column: Column) => string | undefined;
  /** The address of each attachment, by its name. */
  files: Map<string, string>;
  notes: Message[];
}

const JIRA_COMMENT = /^(\d[^;\n]{4,30}:\d\d[^;\n]{0,12});([^;\n]{0,100});(.*)$/s;
const JIRA_ATTACHMENT = /^[^;]*;[^;]*;(.+);(https?:\/\/.+)$/;
// How Bugzilla and Jira write an empty cell.
const NOTHING = /^(?:-+|unassigned|nobody(?:@.*|;.*)?|未分配)$/i;
const OPEN_TO_ALL = /^(?:no|n|false|f|0|none|public|everyone|all(?: users)?|否|无|公开)$/i;
const YES = /^(?:yes|y|true|t|1|public|是|公开)$/i;

export function readRow(cells: string[], table: Table): Finding[] {
  const { header, options } = table;
  if (cells.slice(header.width).some((cell) => cell.trim())) {
    throw new Unreadable('too_many_cells', { cells: cells.length, columns: header.width });
  }
  const all = (column: Column): string[] =>
    header
      .cellsOf(cells, column)
      .filter((text) => /^(?:title|body|comment|response)$/.test(column) || !NOTHING.test(text));
  const cell = (column: Column): string | undefined => all(column)[0];
  const files = new Map(
    all('attachment')
      .map((text) => JIRA_ATTACHMENT.exec(text) ?? /^(?=https?:\/\/\S*\/([^/\s]+)$)(.*)/.exec(text))
      .flatMap((found): [string, string][] => (found?.[1] && found[2] ? [[found[1], found[2]]] : [])),
  );
  const row: Row = { ...table, all, cell, files, notes: [] };
  const withheld =
    all('restricted').some((text) => !OPEN_TO_ALL.test(text)) ||
    (header.has('open_to_all') && !all('open_to_all').every((text) => YES.test(text))) ||
    /^(?:deleted|spam)$/i.test(cell('status') ?? '');
  const [key, postKey] = [keyOf(cell('id')), keyOf(cell('comment_on'))];
  const writing = {
    ...textOf(cell('body') ?? '', row),
    author: personOf(cell('author'), row),
    created_at: readDate(cell('created'), options),
    likes: countOf(cell('likes')),
  };
  if (postKey && !cell('title'))
    return [{ thread: { site: undefined, key: postKey, comments: [{ ...writing, key, withheld }] } }];

  // A tracker gives every issue an id, so this is a sum or a remark that somebody added.
  if (
    !key &&
    header.has('id') &&
    (header.tracker ?? /^(?:(?:grand )?total|sum|合计|总计)$/i.test(cell('title') ?? ''))
  )
    throw new Unreadable('no_id');

  // A number in a column of comments is how many there were.
  const written = all('comment').filter((text) => !/^\d+$/.test(text));
  const comments = written.map((text) => commentOf(text, row));
  // Jira and Bugzilla export a comment that only some may read just like any other.
  const areInDoubt =
    !options.assumePublic && written.some((text) => header.tracker ?? JIRA_COMMENT.test(text));
  if (areInDoubt) row.notes.push({ key: 'comments_in_doubt', asks: true });
  const post = postOf(writing, row);
  post.body = withUnnamedFiles(post.body, comments, files);
  const original = keyOf(cell('duplicate_of'));
  const thread: Thread = {
    site: undefined,
    key,
    origin: key === undefined ? undefined : originOf(key, row),
    post,
    comments: [...(areInDoubt ? [] : comments), ...responseOf(row)],
    // Jira lets any two issues be linked as duplicates, and the one that was fixed is the original.
    duplicate: original
      ? { of: original, statuses: header.has('resolution') ? ['duplicate'] : CLOSED }
      : undefined,
    withheld,
  };
  return [{ thread }, ...(withheld ? [] : row.notes.map((note) => ({ note })))];
}

function postOf(writing: ForeignWriting, row: Row): ForeignPost {
  const { all, cell, header, options } = row;
  const told = <Value>(column: Column, value: Value | undefined): Value | null | undefined =>
    header.has(column) ? (value ?? null) : undefined;
  const labels = all('tags').flatMap((list) => list.split(/[,;|，；、\n]/));
  const [kind, priority] = [kindAmong(all('kind')), priorityAmong(all('priority'))];
  const { status, words } = outcomeOf(row);
  // What Stoa has no word for is kept as a tag.
  const tags = [...labels, ...(kind ? [] : all('kind')), ...words, ...(priority ? [] : all('priority'))];
  const milestone = cell('milestone');
  return {
    ...writing,
    title: cell('title') ?? '',
    kind: kind ?? kindAmong(all('severity')) ?? kindAmong(labels) ?? options.kind,
    status,
    tags: header.has('tags') || tags.length > 0 || status ? tags : undefined,
    votes: countOf(cell('votes')),
    assignee: told('assignee', personOf(firstAssignee(row), row)),
    priority: told('priority', priority),
    milestone: told('milestone', milestone ? { name: milestone } : undefined),
    updated_at: readDate(cell('updated'), options),
  };
}

/** The resolution says how an issue ended, and the status only that it did. */
function outcomeOf({ cell, header, notes }: Row): { status: PostStatus | undefined; words: string[] } {
  if (!header.has('status') && !header.has('resolution'))
    return { status: cell('duplicate_of') ? 'duplicate' : undefined, words: [] };
  const [step = '', resolution = ''] = [cell('status'), cell('resolution')];
  const [byStep, outcome] = [statusOfStep(step), statusOfResolution(resolution)];
  const hasEnded = resolution && outcome !== 'open' && !/^re-?opened$|^重新打开$/i.test(step);
  const byCategory = statusOfStep(cell('status_category') ?? '');
  const status = hasEnded ? (outcome ?? 'resolved') : (byStep ?? byCategory ?? 'open');
  if (step && !byStep && !byCategory && !hasEnded)
    notes.push({ key: 'unknown_status', values: { value: step } });
  if (hasEnded && !outcome) notes.push({ key: 'unknown_resolution', values: { value: resolution } });
  const words = [byStep ? '' : step, hasEnded && (!outcome || outcome === 'declined') ? resolution : ''];
  return { status, words: words.filter(Boolean) };
}

function originOf(key: string, { cell, header: { tracker }, options: { url } }: Row): Thread['origin'] {
  const id = cell('shown_id') ?? key;
  const name = encodeURIComponent(id);
  const path = {
    jira: /^\d+$/.test(id) ? `/secure/ViewIssue.jspa?id=${name}` : `/browse/${name}`,
    bugzilla: `/show_bug.cgi?id=${name}`,
    csv: `/${name}`,
  }[tracker ?? 'csv'];
  // Bugzilla's "URL" is the page on which the bug shows.
  const own = !tracker && /^https?:\/\/\S+$/.test(cell('url') ?? '') ? cell('url') : undefined;
  return { source: tracker ?? 'csv', id, url: own ?? (url ? url + path : null) };
}

function personOf(name: string | undefined, { names }: Row): Person | undefined {
  return name ? { name: names.get(name) ?? name } : undefined;
}

/** "Example, Bo" is one person, and "Bo Example, Cy Example" two. */
function firstAssignee({ cell, authors, notes }: Row): string | undefined {
  const written = cell('assignee') ?? '';
  const [listed = '', ...more] = written.split(/\s*[;；、|\n]\s*/).filter(Boolean);
  const [first = '', ...others] = listed.split(/\s*[,，]\s*/).filter(Boolean);
  const isSurname = /^\p{Lu}[^\s@]*$/u.test(first) && !authors.has(first);
  const isOne = authors.has(listed) || (isSurname && others.length === 1);
  if (more.length > 0 || (!isOne && others.length > 0)) notes.push({ key: 'many_assignees' });
  return isOne ? listed : first;
}

/** The team's answer, which Fider keeps beside a post's status. */
function responseOf(row: Row): ForeignComment[] {
  return row.all('response').map((text) => ({
    ...textOf(text, row),
    key: 'response',
    author: personOf(row.cell('responded_by'), row),
    created_at: readDate(row.cell('responded_at'), row.options),
    likes: 0,
  }));
}

function commentOf(text: string, row: Row): ForeignComment {
  const [, date, author, body = text] = JIRA_COMMENT.exec(text) ?? [];
  return {
    ...textOf(body, row),
    key: undefined,
    author: author ? { name: row.names.get(author) ?? author, as_written: author } : undefined,
    created_at: readDate(date, row.options),
    likes: 0,
  };
}

function textOf(
  text: string,
  { options, files, names, notes }: Row,
): Pick<ForeignWriting, 'body' | 'as_written'> {
  if (options.markup !== 'jira') return { body: text, as_written: text };
  const body = jiraToMarkdown(text, {
    person: (id) => (names.get(id) ?? id).replace(/@.*/, ''),
    attachment(name) {
      if (!files.has(name)) notes.push({ key: 'no_attachment' });
      return files.get(name);
    },
  });
  return { body, as_written: text };
}

function withUnnamedFiles(body: string, comments: ForeignComment[], files: Row['files']): string {
  const texts = [body, ...comments.map((comment) => comment.body)];
  const unnamed = [...files]
    .filter(([, address]) => !texts.some((text) => text.includes(link('', address).slice(1))))
    .map(([name, address]) => `- ${link(literal(name), address)}`);
  return unnamed.length > 0 ? `${body}\n\n---\n\n${unnamed.join('\n')}`.trim() : body;
}

const WHOLE_NUMBER = /^\+?(\d{1,3}(?:[,.' \u00a0\u202f]\d{3})+|\d+)(?:[.,]0{1,2})?$/;
const digitsOf = (cell: string): string | undefined =>
  WHOLE_NUMBER.exec(cell.normalize('NFKC'))?.[1]?.replace(/\D/g, '');

function keyOf(cell: string | undefined): string | undefined {
  const key = cell?.replace(/^#/, '');
  return key && (digitsOf(key) ?? key);
}

function countOf(cell = '0'): number {
  const count = Number(/^[\d.]+e\+?\d+$/i.test(cell) ? cell : digitsOf(cell));
  if (Number.isInteger(count) && count <= MOST_VOTES) return count;
  throw new Unreadable('bad_count', { value: cell.slice(0, 40) });
}
