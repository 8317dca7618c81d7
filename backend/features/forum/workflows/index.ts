import { feature } from '../../../core/index.js';
import { onChange } from '../../site/activity/index.js';
import { sql } from '../../../platform/database/index.js';
import { createWorkflowShare } from './create.js';
import { storedShares } from './prepare.js';
import { previewWorkflowShare } from './preview.js';
import { downloadWorkflow, viewWorkflow, workflowShareDetail, workflowSharePayload } from './read.js';
import { deleteShare, WorkflowShare } from './share.js';

export { createWorkflowShare, workflowShareDetail, workflowSharePayload };
export type * from './events.js';
export { prepareShare, storeShare } from './prepare.js';
export type { WorkflowView } from './read.js';
export { secretsInJson } from './sanitizer/sanitize.js';

export const workflows = feature({
  operations: [
    createWorkflowShare,
    previewWorkflowShare,
    workflowShareDetail,
    workflowSharePayload,
    downloadWorkflow,
    viewWorkflow,
  ],
  entities: [WorkflowShare],
  rereadings: [storedShares],
  subscribers: [onChange(['post.deleted'], deleteShare)],
  personalData: {
    workflows: (userId) => sql`
      SELECT w.post_id AS id, w.format, w.document FROM workflow_shares w
      JOIN posts p ON p.id = w.post_id WHERE p.author_id = ${userId}`,
  },
});
