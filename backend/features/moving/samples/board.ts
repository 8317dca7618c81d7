import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import { z } from 'zod';
import { packagePath } from '../../../platform/package-root.js';
import { POST_KINDS, POST_STATUSES } from '../../forum/posts/index.js';
import type { Entry } from '../community/records.js';

const HOUR_MS = 3_600_000;

const Writing = z.object({
  by: z.string(),
  body: z.string(),
  likes: z.int().default(0),
  agent: z.boolean().optional(),
});
const SampleComment = Writing.extend({
  hours: z.number(),
  to: z.int().optional(),
  accepted: z.boolean().optional(),
});
const SamplePost = Writing.extend({
  id: z.int().transform(String),
  space: z.string().optional(),
  days: z.number(),
  title: z.string(),
  kind: z.enum(POST_KINDS),
  status: z.enum(POST_STATUSES).default('open'),
  tags: z.array(z.string()).default([]),
  votes: z.int().default(0),
  pinned: z.boolean().optional(),
  duplicate_of: z.int().transform(String).optional(),
  workflow: z.string().optional(),
  comments: z.array(SampleComment).default([]),
});
export type SamplePost = z.output<typeof SamplePost>;

export const readSampleFile = (name: string): Promise<string> =>
  readFile(packagePath('config/demo', name), 'utf8');

export const readBoard = async (): Promise<SamplePost[]> =>
  z.array(SamplePost).parse(parse(await readSampleFile('board.yaml')));

/** A sample post as if it were read from an export, with its dates counted back from now. */
export function asEntry({ id, days, by, agent, comments, ...post }: SamplePost): Entry {
  const after = (hours: number): Date => new Date(Date.now() + (hours - days * 24) * HOUR_MS);
  const thread = {
    site: undefined,
    key: id,
    post: { ...post, author: { name: by }, via_agent: agent, created_at: after(0) },
    comments: comments.map(({ by, agent, hours, to, ...comment }, index) => ({
      ...comment,
      key: String(index + 1),
      parent_key: to?.toString(),
      author: { name: by },
      via_agent: agent,
      created_at: after(hours),
    })),
  };
  return { place: { file: 'board.yaml' }, thread };
}
