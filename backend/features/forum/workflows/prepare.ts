import { In } from 'typeorm';
import { TooLarge, type App, type Rereading } from '../../../core/index.js';
import type { Limits } from '../../../platform/config/index.js';
import { Post } from '../posts/index.js';
import { readGraph } from './graph/formats.js';
import { layOut, type Drawing } from './graph/layout.js';
import { RULES_VERSION, sanitize, type Redaction } from './sanitizer/sanitize.js';
import { WorkflowShare, type ShareFacts } from './share.js';

interface PreparedShare extends ShareFacts {
  document: string;
  drawing: Drawing;
  kept: string[];
}

// The list comes in one result with the post, whose body may take up the rest.
const REDACTIONS_SHARE_OF_RESULT = 0.25;

/** All that is stored of a workflow file. The file itself goes no further than this. */
export function prepareShare(limits: Limits, file: string, keep: string[] = []): PreparedShare {
  checkFits(limits, file);
  const { text: document, redactions, kept } = sanitize(file, keep);
  checkFits(limits, document);
  if (listable(limits, redactions).length < redactions.length)
    throw new TooLarge('workflows:too_many_secrets', { total: redactions.length });
  return { document, redactions, kept, size: Buffer.byteLength(document), ...graphOf(document) };
}

function graphOf(document: string): Pick<WorkflowShare, 'format' | 'node_count' | 'drawing'> {
  const graph = readGraph(JSON.parse(document));
  return { format: graph.format, node_count: graph.nodes.length, drawing: layOut(graph) };
}

export async function storeShare({ db }: App, postId: number, share: PreparedShare): Promise<void> {
  await db.orm.insert(WorkflowShare, { ...share, post_id: postId });
}

export const storedShares: Rereading = {
  name: 'workflows',
  versions: [RULES_VERSION],
  table: 'workflow_shares',
  key: 'post_id',
  atOnce: 1,
  urgent: true,
  async read({ db, emit, config }, ids) {
    for (const { post_id, ...share } of await db.orm.findBy(WorkflowShare, { post_id: In(ids) })) {
      const { text: document, redactions: found } = sanitize(share.document, share.kept);
      if (found.length === 0) continue;
      const redactions = listable(
        config.limits,
        [...share.redactions, ...found].sort((a, b) => a.line - b.line),
      );
      await db.orm.update(WorkflowShare, post_id, { document, redactions, ...graphOf(document) });
      const { author_id } = await db.orm.findOneByOrFail(Post, { id: post_id });
      await emit('workflow.cleaned', { post_id, author_id });
    }
  },
};

export function checkFits({ tool_result_bytes: limit }: Limits, workflow: string): void {
  const payload = { post_id: 2 ** 31, workflow };
  if (workflow.length > limit || Buffer.byteLength(JSON.stringify(payload)) > limit) {
    throw new TooLarge('workflows:too_large', { limit });
  }
}

function listable(limits: Limits, redactions: Redaction[]): Redaction[] {
  let room = limits.tool_result_bytes * REDACTIONS_SHARE_OF_RESULT;
  return redactions.filter((redaction) => (room -= Buffer.byteLength(JSON.stringify(redaction)) + 1) >= 0);
}
