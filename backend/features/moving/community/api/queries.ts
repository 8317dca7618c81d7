import type { GitHubClient } from './client.js';

export type List = 'issues' | 'discussions';

const ACCOUNT = 'login ... on User { databaseId }';
const WRITING = `id url body createdAt author { ${ACCOUNT} } reactionGroups { content reactors { totalCount } }`;
const COMMENT = `${WRITING} authorAssociation isMinimized`;
const REPLY = `${COMMENT} isAnswer upvoteCount deletedAt`;
const POST = `${WRITING} number title updatedAt closed stateReason locked labels(first: 100) { nodes { name } }`;

const page = (name: string, size: number, fields: string, more = ''): string =>
  `${name}(first: ${Math.ceil(size)}${more}) { pageInfo { hasNextPage endCursor } nodes { ${fields} } }`;

// GitHub charges for each list that a query could open, so those within lists are short, and go on in queries of their own.
const withReplies = (size: number): string => `${REPLY} ${page('replies', size / 10, REPLY)}`;

export const repositoryQuery = `query ($owner: String!, $name: String!) {
  repository(owner: $owner, name: $name) { url isPrivate hasDiscussionsEnabled } }`;

/** Oldest first, so that what is filed meanwhile comes at the end. */
export function postsQuery({ pageSize: size, unknownFields }: GitHubClient, list: List): string {
  const recent = Object.entries({ duplicateOf: '{ url }', issueType: '{ name }', isPinned: '' })
    .flatMap((field) => (unknownFields.has(field[0]) ? [] : field))
    .join(' ');
  const fields =
    list === 'issues'
      ? `${recent} assignees(first: 1) { nodes { login databaseId } } milestone { title dueOn }
         ${page('comments', size / 2, COMMENT)}`
      : `upvoteCount isAnswered category { name isAnswerable }
         poll { question options(first: 20) { nodes { option totalVoteCount } } }
         ${page('comments', size / 5, withReplies(size))}`;
  const order = ', after: $after, orderBy: { field: CREATED_AT, direction: ASC }';
  return `query ($owner: String!, $name: String!, $after: String) {
    parent: repository(owner: $owner, name: $name) {
      list: ${page(list, size / (list === 'issues' ? 2 : 4), `${POST} ${fields}`, order)} } }`;
}

/** A further page of a post's comments, or of a comment's replies. */
export function restQuery({ pageSize: size }: GitHubClient, of: List | 'replies'): string {
  const [type, name, fields] = {
    issues: ['Issue', 'comments', COMMENT] as const,
    discussions: ['Discussion', 'comments', withReplies(size)] as const,
    replies: ['DiscussionComment', 'replies', REPLY] as const,
  }[of];
  return `query ($id: ID!, $after: String) {
    parent: node(id: $id) { ... on ${type} { list: ${page(name, size, fields, ', after: $after')} } } }`;
}
