import { z } from 'zod';
import type { Context } from '../../../../core/index.js';
import { siteSettings } from '../../../site/settings/index.js';
import { ImportCursor } from '../ledger.js';
import { readGitHubRecord } from '../readers/github.js';
import { fieldsOf } from '../readers/json-records.js';
import {
  entriesAt,
  Unreadable,
  type Checkpoint,
  type Entry,
  type Message,
  type ReadOptions,
} from '../records.js';
import { GitHubClient } from './client.js';
import { postsQuery, repositoryQuery, restQuery, type List } from './queries.js';

export interface RepositoryOptions extends ReadOptions {
  /** `OWNER/NAME` */
  repo: string;
  apiUrl?: string;
  token: string | undefined;
  dryRun?: boolean;
}

const pageOf = <Node extends z.ZodType>(node: Node): z.ZodType<Page<z.output<Node>>> =>
  z.object({
    pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
    nodes: z.array(node.nullable()).transform((nodes) => nodes.filter((each) => each !== null)),
  });
const Comment = z.looseObject({ id: z.string(), replies: pageOf(z.unknown()).nullish() });
const Post = z.looseObject({ id: z.string(), url: z.string(), comments: pageOf(Comment).nullable() });
const Repository = z.object({
  repository: z.object({ url: z.string(), isPrivate: z.boolean(), hasDiscussionsEnabled: z.boolean() }),
});
type Page<Node> = { pageInfo: { hasNextPage: boolean; endCursor: string | null }; nodes: Node[] };

function endpointOf({ config }: Context, { apiUrl, url }: RepositoryOptions): string {
  if (apiUrl) return `${apiUrl.replace(/\/(?:v3|graphql)$/, '')}/graphql`;
  const { origin } = new URL(url ?? config.sign_in.github_url);
  return origin === 'https://github.com' ? 'https://api.github.com/graphql' : `${origin}/api/graphql`;
}

/** A repository's issues and discussions. Only the GraphQL API has the latter, and tells what is hidden. */
export async function* readRepository(
  context: Context,
  options: RepositoryOptions,
  tell: (message: Message) => void,
): AsyncGenerator<Entry | Checkpoint> {
  if (!options.token) throw new Unreadable('api_no_token');
  const client = new GitHubClient(endpointOf(context, options), options.token, tell);
  const [owner, name] = options.repo.split('/');
  const { repository } = fieldsOf(Repository, await client.ask(() => repositoryQuery, { owner, name }));
  if (repository.isPrivate && !options.publishPrivate && !(await siteSettings(context)).members_only)
    throw new Unreadable('api_private');

  const cursors = context.db.orm.getRepository(ImportCursor);
  const reached = options.dryRun ? null : await cursors.findOneBy({ repository: repository.url });
  if (reached) tell({ key: 'api_resuming' });
  const lists: List[] = ['issues', 'discussions'];
  for (const list of lists.slice(
    reached?.list === 'discussions' ? 1 : 0,
    repository.hasDiscussionsEnabled ? 2 : 1,
  )) {
    const start = reached?.list === list ? reached.after : null;
    const query = (): string => postsQuery(client, list);
    for await (const { nodes, pageInfo } of pages(client, Post, query, { owner, name }, start)) {
      for (const post of nodes) {
        const whole = await withAllComments(client, list, post);
        yield* entriesAt({ file: post.url }, () => readGitHubRecord(whole, options));
      }
      yield* client.takeGaps().map(({ url = repository.url, ...values }) => ({
        place: { file: url },
        fault: { key: 'api_gap', values },
      }));
      const cursor = { repository: repository.url, list, after: pageInfo.endCursor };
      if (cursor.after) yield { save: () => cursors.upsert(cursor, ['repository']) };
    }
  }
  yield { save: () => cursors.delete({ repository: repository.url }) };
}

async function* pages<Node extends z.ZodType>(
  client: GitHubClient,
  node: Node,
  query: () => string,
  variables: object,
  start: string | null,
): AsyncGenerator<Page<z.output<Node>>> {
  const Answer = z.object({ parent: z.object({ list: pageOf(node) }) });
  for (let [after, more] = [start, true]; more;) {
    const { list } = fieldsOf(Answer, await client.ask(query, { ...variables, after })).parent;
    yield list;
    [after, more] = [list.pageInfo.endCursor, list.pageInfo.hasNextPage];
  }
}

async function withAllComments(
  client: GitHubClient,
  list: List,
  post: z.output<typeof Post>,
): Promise<object> {
  async function complete<Node extends z.ZodType>(
    node: Node,
    of: List | 'replies',
    id: string,
    { pageInfo, nodes }: Page<z.output<Node>>,
  ): Promise<void> {
    if (!pageInfo.hasNextPage) return;
    try {
      for await (const page of pages(client, node, () => restQuery(client, of), { id }, pageInfo.endCursor))
        nodes.push(...page.nodes);
    } catch (error) {
      // It was deleted a moment ago.
      if (!(error instanceof Unreadable && error.key === 'api_not_found')) throw error;
    }
  }
  if (!post.comments) return post;
  await complete(Comment, list, post.id, post.comments);
  for (const { id, replies } of post.comments.nodes)
    if (replies) await complete(z.unknown(), 'replies', id, replies);
  return post;
}
