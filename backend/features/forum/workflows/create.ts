import { z } from 'zod';
import { idempotencyKey, members, operation } from '../../../core/index.js';
import { requirePart } from '../../site/settings/index.js';
import {
  confidential,
  CreatedPost,
  postBody,
  postTags,
  postTitle,
  publishPost,
  spaceArgument,
} from '../posts/index.js';
import { prepareShare, storeShare } from './prepare.js';
import { factColumns, requireShare, ShareFacts } from './share.js';

const MOST_KEPT = 1000;

export const workflowFile = z
  .preprocess(
    (value) => (typeof value === 'object' && value !== null ? JSON.stringify(value) : value),
    z.string(),
  )
  .nonoptional()
  .describe("The exported file's JSON text. Send it as a string, so that large numbers keep their digits.");

export const createWorkflowShare = operation({
  name: 'workflow_share_create',
  title: 'Share a workflow',
  summary:
    'Publish a workflow exported from n8n, Node-RED, ComfyUI or any tool with nodes and edges. Secrets, and values that ' +
    'look generated, are replaced before it is stored, and `redactions` names each place: pass that on to your user. Safe to retry.',
  route: 'POST /workflows',
  access: members,
  effect: 'create',
  input: (limits) =>
    z.object({
      title: postTitle(limits),
      body: postBody(limits).default(''),
      workflow: workflowFile,
      keep: z
        .array(z.string())
        .max(MOST_KEPT)
        .default([])
        .describe(
          "Exact values to leave in the file, such as a public sheet's id. Only those that your user says are no secret.",
        ),
      tags: postTags(limits).default([]),
      space: spaceArgument,
      confidential,
      idempotency_key: idempotencyKey(limits),
    }),
  output: CreatedPost.extend(ShareFacts.shape),
  async run(context, { workflow, keep, ...fields }) {
    await requirePart(context, 'workflows');
    const prepared = prepareShare(context.config.limits, workflow, keep);
    const post = await publishPost(
      context,
      { ...fields, kind: 'workflow' },
      {
        operation: 'workflow_share_create',
        content: prepared.document,
        store: (tx, id) => storeShare(tx, id, prepared),
      },
    );
    const facts = post.replayed
      ? (await requireShare<ShareFacts>(context, post.id, factColumns)).share
      : prepared;
    return { ...post, ...facts };
  },
});
