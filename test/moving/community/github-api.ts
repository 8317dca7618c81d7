import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { buildSchema, execute, GraphQLError, parse, validate } from 'graphql';
import { onTestFinished } from 'vitest';
import { root } from '../../support/index.js';

export const TOKEN = 'a-token-for-tests';

const schema = buildSchema(
  readFileSync(join(root, 'node_modules/@octokit/graphql-schema/schema.graphql'), 'utf8'),
  { assumeValid: true },
);

const connection =
  (items: object[]) =>
  ({ first, after }) => {
    if (!(first >= 1 && first <= 100)) throw new GraphQLError('`first` must be within 1 and 100.');
    const from = after ? Number(atob(after)) : 0;
    const nodes = items.slice(from, from + first);
    const end = from + nodes.length;
    return {
      nodes,
      pageInfo: { hasNextPage: end < items.length, endCursor: nodes.length ? btoa(`${end}`) : null },
    };
  };

/** What GitHub does in place of an answer. */
export type Trouble = 'primary limit' | 'secondary limit' | 'timeout' | 'broken connection' | 'silence';

/**
 * A stand-in for GitHub's GraphQL API, which runs queries against GitHub's published schema. `troubleAt` is asked
 * for each request, counted from 1. `early` counts requests that came while the client had to wait.
 */
export async function startGitHubApi(url: string, { issues = [], discussions = [], ...fields }) {
  const nodes = new Map<string, object>();
  const node = (__typename: string, address: string, { author = 'ann', authorId = 1, ...rest }) => {
    const made = {
      __typename,
      id: `N_${nodes.size}`,
      url: address,
      body: 'Text',
      createdAt: '2024-01-01T00:00:00Z',
      author: { __typename: 'User', login: author, databaseId: authorId },
      authorAssociation: 'NONE',
      isMinimized: false,
      isAnswer: false,
      upvoteCount: 0,
      ...rest,
    };
    nodes.set(made.id, made);
    return made;
  };
  let lastComment = 0;
  const post = (type: string, section: string) => (given) => {
    const address = `${url}/${section}/${given.number}`;
    const comment = ({ replies = [], ...rest }) =>
      node(`${type}Comment`, `${address}#${type.toLowerCase()}comment-${++lastComment}`, {
        ...rest,
        replies: connection(replies.map(comment)),
      });
    return node(type, address, {
      title: `${type} ${given.number}`,
      updatedAt: '2024-02-01T00:00:00Z',
      closed: false,
      locked: false,
      ...given,
      assignees: connection(given.assignees ?? []),
      labels: connection((given.labels ?? []).map((name) => ({ name }))),
      comments: connection((given.comments ?? []).map(comment)),
    });
  };
  const repository = {
    url,
    isPrivate: false,
    hasDiscussionsEnabled: true,
    ...fields,
    issues: connection(issues.map(post('Issue', 'issues'))),
    discussions: connection(discussions.map(post('Discussion', 'discussions'))),
  };

  const api = {
    url: '',
    requests: 0,
    early: 0,
    repository,
    troubleAt: (() => undefined) as (request: number) => Trouble | undefined,
  };
  let notBefore = 0;
  const server = createServer(async (request, response) => {
    const send = (status: number, body: object, headers = {}) =>
      response.writeHead(status, { 'x-ratelimit-remaining': '4000', ...headers }).end(JSON.stringify(body));
    const { query, variables } = (await json(request)) as {
      query: string;
      variables: Record<string, string>;
    };
    if (request.url !== '/graphql') return send(404, { message: 'Not Found' });
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return send(401, { message: 'Bad credentials' });
    if (Date.now() < notBefore) api.early++;

    const trouble = api.troubleAt(++api.requests);
    if (trouble === 'silence') return;
    if (trouble === 'broken connection') return request.socket.destroy();
    if (trouble === 'timeout') return response.writeHead(502).end('<html>Bad gateway</html>');
    if (trouble === 'secondary limit') {
      notBefore = Date.now() + 1000;
      return send(403, { message: 'You have exceeded a secondary rate limit.' }, { 'retry-after': '1' });
    }
    if (trouble === 'primary limit') {
      notBefore = Math.ceil(Date.now() / 1000) * 1000;
      const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(notBefore / 1000) };
      return send(200, { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] }, headers);
    }
    if (variables.name && !url.endsWith(`/${variables.owner}/${variables.name}`)) {
      const errors = [{ type: 'NOT_FOUND', message: 'Could not resolve to a Repository.' }];
      return send(200, { data: { repository: null }, errors });
    }
    const document = parse(query);
    const errors = validate(schema, document);
    const rootValue = { repository, node: ({ id }) => nodes.get(id) };
    send(
      200,
      errors.length ? { errors } : await execute({ schema, document, rootValue, variableValues: variables }),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  api.url = `http://127.0.0.1:${(server.address() as { port: number }).port}`;
  return api;
}
