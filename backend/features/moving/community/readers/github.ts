import { z } from 'zod';
import type { PostStatus } from '../../../forum/posts/index.js';
import { literal } from '../markup/markdown.js';
import {
  type DuplicateClaim,
  type Finding,
  type ForeignComment,
  type ForeignPost,
  type ForeignWriting,
  type Person,
  type Reader,
  type ReadOptions,
  Unreadable,
} from '../records.js';
import { readDate } from './dates.js';
import { Comment, Issue, type Account, type Writing } from './github-fields.js';
import { eachOf, fieldsOf, flag, jsonRecords } from './json-records.js';
import { CLOSED, kindAmong, priorityAmong, statusAmong } from './vocabulary.js';

const Shape = z.looseObject({
  items: z.array(z.unknown()).optional(),
  repository: z.object({ private: flag, isPrivate: flag }).optional().catch(undefined),
});

const ADDRESS =
  /^(https?:\/\/)(?:api\.)?([^/]+)\/(?:(?:api\/v3\/)?repos\/)?([^/]+\/[^/]+)\/(issues|pull|discussions)\/(\d+)/;
const DUPLICATE =
  /^(?<before>(?!>).*?)\bdup(?:licate|e)? of:? (?:#|(?<site>https?:\/\/\S+?\/issues\/))(?<number>\d+)\b/im;
const STATED = /^\W*$|(?:^|[.!] )(?:clos(?:ed|ing) as (?:an? )?|this (?:issue )?is an? )$/i;
const MOST_COMMENTS_FROM_GH = 100;

/** `url` is the repository's address, where it is known. */
type Repository = ReadOptions & { site: string | undefined };

/** Issues from `gh issue list --json` or the REST API, and the REST API's separate list of comments. */
export const readGitHub: Reader = (file, options) =>
  jsonRecords(file, options.encoding, (record) => readGitHubRecord(record, options));

export function readGitHubRecord(record: unknown, options: ReadOptions): Finding[] {
  const shape = fieldsOf(Shape, record);
  if (shape.items) return eachOf('items', shape.items, (item) => readGitHubRecord(item, options));
  if (typeof shape.message === 'string' && !shape.title)
    throw new Unreadable('api_error', { message: shape.message });
  const { url, html_url, issue_url } = fieldsOf(
    Comment.pick({ url: true, html_url: true, issue_url: true }),
    record,
  );
  const [, scheme, host, name, section = 'issues', number] =
    ADDRESS.exec(html_url ?? '') ?? ADDRESS.exec(issue_url ?? url ?? '') ?? [];
  if (shape.pull_request || section === 'pull') return [{ note: { key: 'pull_request' } }];
  if ((shape.repository?.private ?? shape.repository?.isPrivate) && !options.publishPrivate)
    return [{ note: { key: 'private_repository', asks: true } }];

  const address = options.url ?? (name && `${scheme}${host}/${name}`);
  // Discussions share the issues' numbers.
  const site = address && `${address.toLowerCase()}/issues/`;
  const repository = { ...options, url: address, site };
  if (issue_url && number) {
    const comment = fieldsOf(Comment, record);
    const comments = [commentOf(comment, repository)];
    return [{ thread: { site, key: number, comments, duplicate: claimIn(comment, repository) } }];
  }
  const findings = readIssue(fieldsOf(Issue, record), section, repository);
  const isCapped = Array.isArray(shape.comments) && shape.comments.length === MOST_COMMENTS_FROM_GH;
  return isCapped ? [...findings, { note: { key: 'capped_comments' } }] : findings;
}

function readIssue(issue: Issue, section: string, repository: Repository): Finding[] {
  const { site, url } = repository;
  const key = String(issue.number);
  const comments: ForeignComment[] = [];
  const claims: (DuplicateClaim | undefined)[] = [];
  const readComments = (list: string, records: unknown[], parent_key?: string): Finding[] =>
    eachOf(list, records, (record) => {
      const fields = fieldsOf(Comment, record);
      const comment = { ...commentOf(fields, repository), parent_key };
      comments.push(comment);
      claims.push(claimIn(fields, repository, (issue.author ?? issue.user)?.login));
      return parent_key ? [] : readComments('replies', fields.replies ?? [], comment.key ?? '');
    });
  const faults = readComments('comments', Array.isArray(issue.comments) ? issue.comments : []);
  const original = issue.duplicateOf?.url.toLowerCase();
  const named =
    site && original?.startsWith(site) ? { of: original.slice(site.length), statuses: CLOSED } : undefined;
  const thread = {
    site,
    key,
    origin: { source: 'github', id: key, url: url ? `${url}/${section}/${key}` : null },
    post: postOf(issue, repository),
    comments,
    expected_comments: typeof issue.comments === 'number' ? issue.comments : undefined,
    duplicate: original
      ? named
      : (claims.findLast((claim) => claim?.statuses === CLOSED) ?? claims.findLast(Boolean)),
  };
  return [{ thread }, ...faults];
}

function postOf(issue: Issue, repository: Repository): ForeignPost {
  const { labels, category, milestone, assignees, poll } = issue;
  const { thumbs, others } = reactionsTo(issue);
  const writing = writingOf(issue, repository);
  const choices = poll?.options.map(
    ({ option, totalVoteCount }) => `- ${literal(option)} (${totalVoteCount})`,
  );
  const type = issue.type ?? issue.issueType ?? category?.name ?? '';
  const priorities = labels
    ?.filter((label) => /prio|优先级/i.test(label))
    .map((label) => label.replace(/prio\w*[\s_-]*(?=\w)|[\s_-]+prio\w*$/i, ''));
  return {
    ...writing,
    body: poll ? `${writing.body}\n\n**${literal(poll.question)}**\n\n${choices?.join('\n')}` : writing.body,
    title: issue.title,
    kind:
      kindAmong([type]) ?? kindAmong(labels ?? []) ?? (category?.isAnswerable ? 'question' : repository.kind),
    status: statusOf(issue),
    tags: category ? [category.name, ...(labels ?? [])] : (labels ?? undefined),
    votes: thumbs,
    likes: others,
    locked: issue.locked ?? undefined,
    pinned: issue.isPinned ?? undefined,
    assignee: assignees ? (personOf(assignees[0], repository) ?? null) : undefined,
    priority: priorities && (priorityAmong(priorities) ?? null),
    milestone: milestone && {
      name: milestone.title,
      due: readDate(milestone.dueOn ?? milestone.due_on, repository),
    },
    updated_at: readDate(issue.updatedAt ?? issue.updated_at, repository),
  };
}

function statusOf(issue: Issue): PostStatus | undefined {
  if ((issue.closed ?? issue.state ?? null) === null) return undefined;
  const byLabel = (issue.labels ?? []).map((label) => statusAmong([label]));
  if (!issue.closed && issue.state?.toLowerCase() !== 'closed') {
    if (issue.isAnswered) return 'resolved';
    return byLabel.find((status) => status === 'planned' || status === 'in_progress') ?? 'open';
  }
  const reason = issue.stateReason ?? issue.state_reason ?? '';
  const told = [reason === 'OUTDATED' ? 'declined' : statusAmong([reason]), ...byLabel];
  return (['duplicate', 'declined'] as const).find((status) => told.includes(status)) ?? 'resolved';
}

/**
 * A comment that begins "Duplicate of #12" is GitHub's way to mark one. With doubts, or from a passer-by,
 * the words only name the original of an issue that was closed as a duplicate.
 */
function claimIn(
  comment: Comment,
  { site }: Repository,
  issueAuthor?: string | null,
): DuplicateClaim | undefined {
  const found = DUPLICATE.exec(comment.body?.slice(0, 2000) ?? '');
  const { before = '', number, site: named = site } = found?.groups ?? {};
  if (!number || isWithheld(comment) || named?.toLowerCase() !== site || /\bnot\b|n['’]t\b/i.test(before))
    return undefined;
  const isStranger =
    (comment.authorAssociation ?? comment.author_association) === 'NONE' &&
    (comment.author ?? comment.user)?.login !== issueAuthor;
  const isMark = STATED.test(before) && !isStranger;
  return { of: number, statuses: isMark ? CLOSED : ['duplicate'] };
}

function isWithheld({ isMinimized, minimized, deletedAt }: Comment): boolean | undefined {
  const signs = [isMinimized, minimized, deletedAt];
  return signs.every((sign) => sign === undefined) ? undefined : signs.some(Boolean);
}

function commentOf(comment: Comment, repository: Repository): ForeignComment {
  const { thumbs, others } = reactionsTo(comment);
  // The number in its address is the one id that every format gives a comment.
  const key =
    /#(?:issue|discussion)comment-(\d+)$/.exec(comment.html_url ?? comment.url ?? '')?.[1] ?? comment.id;
  return {
    ...writingOf(comment, repository),
    key: key?.toString(),
    likes: thumbs + others,
    accepted: comment.isAnswer ?? false,
    withheld: isWithheld(comment),
  };
}

const writingOf = (writing: Writing, repository: Repository): Omit<ForeignWriting, 'likes'> => ({
  body: writing.body ?? '',
  author: personOf(writing.author ?? writing.user, repository),
  created_at: readDate(writing.createdAt ?? writing.created_at, repository),
});

function personOf(account: Account | null | undefined, { url }: Repository): Person | undefined {
  if (!account?.login) return undefined;
  const { login: name, number: subject } = account;
  const host = URL.parse(url ?? '')?.origin;
  return { name, account: host && subject ? { issuer: `${host}/login/oauth`, subject } : undefined };
}

function reactionsTo({ reactions, reactionGroups, upvoteCount }: Writing): {
  thumbs: number;
  others: number;
} {
  const countOf = (name: keyof NonNullable<typeof reactions>, content: string): number => {
    const group = reactionGroups?.find((each) => each.content === content);
    return reactions?.[name] ?? (group?.reactors ?? group?.users)?.totalCount ?? 0;
  };
  return {
    thumbs: Math.max(countOf('+1', 'THUMBS_UP'), upvoteCount ?? 0),
    others: countOf('heart', 'HEART') + countOf('hooray', 'HOORAY') + countOf('rocket', 'ROCKET'),
  };
}
