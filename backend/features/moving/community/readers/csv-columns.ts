import { Unreadable } from '../records.js';
import { csvRows } from './csv-rows.js';
import { wordsOf } from './vocabulary.js';

// The headings of each column, the most telling first: Jira has both an "Issue key" and an "Issue id".
const HEADINGS = {
  id: [
    'number',
    'issue number',
    'id',
    'issue id',
    'issue key',
    'key',
    '#',
    '编号',
    'bug id',
    '问题id',
    '事务id',
  ],
  shown_id: ['issue key', '问题关键字', '事务密钥'],
  url: ['issue url', 'html url', 'url'],
  title: ['title', 'summary', 'subject', '标题', '主题', 'short desc', 'short short desc', '概要', '摘要'],
  body: ['body', 'description', 'details', 'content', 'text', '正文', '内容', '描述'],
  kind: ['kind', 'type', 'issue type', '类型', 'bug type', 'tracker', '问题类型', '事务类型'],
  status: ['status', 'state', '状态', 'bug status'],
  status_category: ['status category', '状态类别'],
  resolution: ['resolution', 'state reason', '解决结果', '解决方案'],
  duplicate_of: [
    'duplicate of',
    'dupe of',
    'dup id',
    'outward issue link (duplicate)',
    '重复于',
    'original number',
    'duplicated to',
  ],
  tags: [
    ...['tags', 'labels', 'tag', 'label', 'category', '标签', '分类'],
    ...['component/s', 'components', 'component', 'keywords', '模块', '组件'],
  ],
  priority: ['priority', '优先级'],
  severity: ['severity', 'bug severity'],
  assignee: ['assignee', 'assignees', 'assigned to', '经办人', '负责人'],
  assignee_id: ['assignee id'],
  milestone: [
    'milestone',
    'target milestone',
    'fix version/s',
    'fix versions',
    'target version',
    '里程碑',
    '修复的版本',
  ],
  restricted: [
    ...['security level', 'confidential', 'private', 'is private', 'groups', 'group', 'bug group'],
    ...['is confidential', 'internal', 'is internal', 'restricted', 'hidden', 'visibility', 'visible to'],
    ...['安全级别', '保密', '可见性', 'sicherheitsstufe', 'niveau de sécurité', 'nivel de seguridad'],
  ],
  open_to_all: ['public', 'is public', 'published', 'is approved', '公开'],
  attachment: ['attachment', '附件'],
  author_id: ['reporter id'],
  author: [
    'author',
    'author username',
    'author name',
    'reporter',
    'username',
    'user',
    'created by',
    'creator',
    '作者',
    '创建人',
    '报告人',
  ],
  created: [
    'created at',
    'created',
    'created at (utc)',
    'created on',
    'created date',
    'date',
    '创建时间',
    '日期',
    'opened',
    'open date',
    'creation time',
    'creation ts',
    '创建日期',
    '已创建',
  ],
  updated: [
    'updated',
    'updated at',
    'updated at (utc)',
    'changed',
    'changed date',
    'last change time',
    '更新时间',
    '已更新',
  ],
  votes: [
    'votes',
    'vote count',
    'votes count',
    'upvote count',
    'upvotes',
    'support count',
    'support',
    'score',
    '票数',
    '投票',
  ],
  likes: ['likes', 'like count', 'likes count', '点赞'],
  comment: ['comment', 'comments', '评论'],
  response: ['response'],
  responded_by: ['responded by'],
  responded_at: ['responded at'],
  comment_on: ['comment on', 'post id', 'parent id', 'reply to'],
};
export type Column = keyof typeof HEADINGS;

const REPEATABLE: Column[] = ['tags', 'comment', 'attachment', 'restricted', 'open_to_all'];
const DELIMITERS = [',', ';', '\t', '|'];
const MAX_ROWS_ABOVE_HEADER = 20;

export interface Header {
  delimiter: string;
  row: number;
  width: number;
  unused: string[];
  /** The program that wrote the file, where its headings give it away. */
  tracker: 'jira' | 'bugzilla' | undefined;
  has(column: Column): boolean;
  /** A row's filled cells in a column, which may stand in the file several times. */
  cellsOf(cells: string[], column: Column): string[];
}

/** Finds the row of headings, which may have a title above it, and with it what separates the cells. */
export async function findHeader(file: string, encoding: string): Promise<Header> {
  let best: { delimiter: string; row: number; cells: string[]; known: number } | undefined;
  for (const delimiter of DELIMITERS) {
    for await (const { cells, row } of csvRows(file, encoding, delimiter)) {
      if (row > MAX_ROWS_ABOVE_HEADER) break;
      const positions = positionsIn(cells);
      const known = [...positions.values()].flat().length;
      if (positions.get('title')?.length && known > (best?.known ?? 0))
        best = { delimiter, row, cells, known };
    }
  }
  if (!best) throw new Unreadable('no_title_column');

  const positions = positionsIn(best.cells);
  const used = new Set([...positions.values()].flat());
  return {
    delimiter: best.delimiter,
    row: best.row,
    width: best.cells.length,
    unused: [...new Set(best.cells.filter((heading, index) => heading.trim() && !used.has(index)))],
    tracker: trackerOf(best.cells.map(spelling)),
    has: (column) => Boolean(positions.get(column)?.length),
    cellsOf: (cells, column) =>
      (positions.get(column) ?? []).map((index) => cells[index]?.trim() ?? '').filter(Boolean),
  };
}

const spelling = (heading: string): string => wordsOf(heading).replaceAll(' ', '');

function trackerOf(headings: string[]): Header['tracker'] {
  const has = (...names: string[]): boolean => names.some((name) => headings.includes(spelling(name)));
  if (has('bug id')) return 'bugzilla';
  // GitLab has an "Issue ID" too, beside a "Title".
  return has(...HEADINGS.shown_id) || (has('issue id') && has('summary')) ? 'jira' : undefined;
}

function positionsIn(cells: string[]): Map<Column, number[]> {
  const headings = cells.map(spelling);
  return new Map(
    (Object.keys(HEADINGS) as Column[]).map((column) => {
      const found = HEADINGS[column].flatMap((name) =>
        headings.flatMap((heading, index) => (heading === spelling(name) ? [index] : [])),
      );
      return [column, REPEATABLE.includes(column) ? found : found.slice(0, 1)];
    }),
  );
}
