import type { PostKind, PostStatus, Priority } from '../../../forum/posts/index.js';

// What other trackers call Stoa's kinds and statuses.
const KINDS: [PostKind, RegExp][] = [
  ['bug', /^(?:bugs?|bug reports?|defect|regression|crash|缺陷|故障|错误)$/],
  [
    'feature',
    /^(?:features?|feature requests?|new feature|enhancement|improvement|ideas?|suggestion|story|wish|功能|需求|建议|功能建议)$/,
  ],
  ['question', /^(?:questions?|support|help|q&a|问题|提问|求助)$/],
  ['announcement', /^(?:announcements?|news|公告)$/],
  ['discussion', /^(?:discussions?|讨论)$/],
];

const STATUSES: [PostStatus, RegExp][] = [
  ['open', /^(?:open|opened|new|reopened|to ?do|backlog|under review|待处理|新建|开放|打开)$/],
  ['planned', /^(?:planned|accepted|scheduled|已计划|计划中|已规划)$/],
  ['in_progress', /^(?:in progress|started|doing|in review|wip|进行中|处理中)$/],
  [
    'resolved',
    /^(?:resolved|closed|done|complete|completed|fixed|shipped|released|solved|已解决|已完成|已关闭)$/,
  ],
  [
    'declined',
    /^(?:declined|rejected|not planned|won['’]?t ?(?:fix|do)|invalid|cancell?ed|已拒绝|不予处理|不予?采纳)$/,
  ],
  ['duplicate', /^(?:duplicated?|重复)$/],
];

// As a label these could mean anything; in a column of statuses they are Jira's and Bugzilla's steps.
const STEPS: [PostStatus, RegExp][] = [
  [
    'open',
    /^(?:unconfirmed|confirmed|triage|needs triage|waiting for (?:support|customer)|pending|待办|重新打开)$/,
  ],
  ['planned', /^(?:selected for development|ready|approved)$/],
  [
    'in_progress',
    /^(?:assigned|patch available|(?:code |peer )?review|in (?:development|testing|qa)|testing|on qa|on dev|modified|正在进行)$/,
  ],
  ['resolved', /^(?:verified|release pending|完成)$/],
];

const RESOLUTIONS: [PostStatus, RegExp][] = [
  ['open', /^(?:unresolved|none|未解决)$/],
  [
    'resolved',
    /^(?:implemented|delivered|deployed|staged|answered|workaround|information provided|errata|(?:current|next) ?release|已修复|完成)$/,
  ],
  [
    'declined',
    /^(?:(?:can ?not|can['’]t|unable to) (?:reproduce|fix)|cantfix|not ?(?:a|an|our) ?(?:problem|bug|issue)|works ?for ?me|(?:works )?(?:as|by) design(?:ed)?|incomplete|insufficient data|later|remind|deferred|abandoned|auto closed|timed out|obsolete|out of (?:date|scope)|inactive|expired|eol|moved|upstream|无法[再重复]现|不予?修复|不[会再]做|未完成)$/,
  ],
];

// Bugzilla counts from P1, its most pressing.
const PRIORITIES: [Priority, RegExp][] = [
  ['urgent', /^(?:urgent|blocker|highest|immediate|p[01]|紧急|最高)$/],
  ['high', /^(?:high|critical|p2|高)$/],
  ['normal', /^(?:normal|medium|major|p3|中|中等|普通)$/],
  ['low', /^(?:low|lowest|minor|trivial|p[45]|低|最低)$/],
];

/** A name in lower-case words, whatever separates them. */
export const wordsOf = (name: string): string =>
  name
    .normalize('NFKC')
    .replace(/(?<=[a-z])(?=[A-Z])|[\s_-]+/g, ' ')
    .trim()
    .toLowerCase();

// A label is often scoped or decorated: `type: bug`, `kind/bug`, `🐛 bug`.
function meaningOf<Meaning>(table: [Meaning, RegExp][], labels: string[]): Meaning | undefined {
  const names = labels.map((label) =>
    wordsOf(label.split(/[:/]/).at(-1) ?? '').replace(/^\P{L}+|[.!。！]$/gu, ''),
  );
  return table.find(([, pattern]) => names.some((name) => pattern.test(name)))?.[0];
}

export const kindAmong = (labels: string[]): PostKind | undefined => meaningOf(KINDS, labels);
export const statusAmong = (labels: string[]): PostStatus | undefined => meaningOf(STATUSES, labels);
export const priorityAmong = (labels: string[]): Priority | undefined => meaningOf(PRIORITIES, labels);
export const statusOfStep = (step: string): PostStatus | undefined =>
  meaningOf([...STATUSES, ...STEPS], [step]);
export const statusOfResolution = (resolution: string): PostStatus | undefined =>
  meaningOf([...RESOLUTIONS, ...STATUSES], [resolution]);

export const CLOSED: PostStatus[] = ['resolved', 'declined', 'duplicate'];
