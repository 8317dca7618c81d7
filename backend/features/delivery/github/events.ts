// What Stoa reads of GitHub's payloads: docs.github.com/webhooks/webhook-events-and-payloads
import { z } from 'zod';
import { Invalid } from '../../../core/index.js';
import type { CodeLink } from '../../forum/threads/index.js';

const SHORT_HASH = 7;
const INSIDERS = ['OWNER', 'MEMBER', 'COLLABORATOR'];

/** A pull request or a commit, as one delivery tells of it. */
export interface Work extends Pick<
  CodeLink,
  'kind' | 'ref' | 'branch' | 'name' | 'url' | 'state' | 'changed_at'
> {
  title: string;
  /** Anybody can open a pull request, and give it any title. */
  byStranger: boolean;
  text: string;
  /** This delivery is the news that it reached the default branch. */
  lands: boolean;
}

/** A forced push or a deletion took commits off this branch. GitHub names only `tip`, the last of them. */
export interface Rewrite {
  branch: string;
  tip?: string;
  deleted: boolean;
}

export interface News {
  works: Work[];
  rewrite?: Rewrite;
}

/** What a template hides in a comment, no reviewer has read. */
const withoutComments = (text: string): string => text.replace(/<!--.*?(?:-->|$)/gs, '');

const webAddress = z.url({ protocol: /^https?$/ });
const words = z
  .string()
  .nullish()
  .transform((text) => text?.replaceAll('\0', '') ?? '');

const Repository = z
  .object({
    id: z.int().optional(),
    full_name: z.string(),
    private: z.boolean(),
    fork: z.boolean().default(false),
    default_branch: z.string().optional(),
  })
  .transform(({ id, ...repository }) => ({ ...repository, key: String(id ?? repository.full_name) }));
export type Repository = z.infer<typeof Repository>;

const PullRequestEvent = z.object({
  action: z.string(),
  pull_request: z.object({
    number: z.int(),
    html_url: webAddress,
    title: words,
    body: words,
    state: z.enum(['open', 'closed']).default('open'),
    author_association: z.string().optional(),
    merged: z.boolean().nullish(),
    updated_at: z.coerce.date().default(() => new Date()),
    base: z.object({ ref: z.string() }),
  }),
});

const PushEvent = z.object({
  ref: z.string(),
  before: z.string().optional(),
  forced: z.boolean().default(false),
  deleted: z.boolean().default(false),
  commits: z.array(z.object({ id: z.string(), url: webAddress, message: words })),
});

function read<T>(schema: z.ZodType<T>, payload: unknown): T {
  const { success, data, error } = schema.safeParse(payload);
  if (success) return data;
  throw new Invalid('body', 'github:unreadable', { field: error.issues[0]?.path.join('.') || 'body' });
}

function pullRequestIn(payload: unknown, { full_name, default_branch }: Repository): News {
  const { action, pull_request: pull } = read(PullRequestEvent, payload);
  const work: Work = {
    kind: 'pull_request',
    ref: String(pull.number),
    branch: null,
    name: `${full_name}#${pull.number}`,
    url: pull.html_url,
    title: pull.title,
    byStranger: pull.author_association !== undefined && !INSIDERS.includes(pull.author_association),
    text: `${pull.title}\n\n${withoutComments(pull.body)}`,
    state: pull.merged ? 'merged' : pull.state,
    changed_at: pull.updated_at,
    // Its author can still edit it after the merge, and that must decide nothing.
    lands: action === 'closed' && pull.merged === true && pull.base.ref === default_branch,
  };
  return { works: [work] };
}

function commitsIn(payload: unknown, { full_name, default_branch, fork }: Repository): News {
  // A fork is pushed all the commits of its original. Its own work still counts, by its pull requests.
  if (fork) return { works: [] };
  const { ref, before, forced, deleted, commits } = read(PushEvent, payload);
  const lands = ref === `refs/heads/${default_branch}`;
  const works = commits.map(({ id, url, message }): Work => ({
    kind: 'commit',
    ref: id,
    branch: ref,
    byStranger: false,
    name: `${full_name}@${id.slice(0, SHORT_HASH)}`,
    url,
    title: message.split('\n', 1).join(''),
    // A squash indents the messages that it gathers, which would read as code.
    text: withoutComments(message).replace(/^[ \t]+/gm, ''),
    state: lands ? 'merged' : 'open',
    changed_at: new Date(),
    lands,
  }));
  return { works, rewrite: forced || deleted ? { branch: ref, tip: before, deleted } : undefined };
}

/** Any other event still tells whether its repository is private. An organization's own events name none. */
export function readEvent(event: string, payload: unknown): News & { repository?: Repository } {
  const { repository } = read(z.object({ repository: Repository.optional() }), payload);
  const worksIn = event === 'pull_request' ? pullRequestIn : event === 'push' && commitsIn;
  return { repository, ...(repository && worksIn ? worksIn(payload, repository) : { works: [] }) };
}
