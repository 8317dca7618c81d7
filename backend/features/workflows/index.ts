import { feature, on } from '../../core/index.js';
import { createWorkflowShare } from './create.js';
import { downloadWorkflow, viewWorkflow, workflowShareDetail, workflowSharePayload } from './read.js';
import { deleteShare } from './share.js';

export { createWorkflowShare, workflowShareDetail, workflowSharePayload };
export { prepareShare, storeShare } from './prepare.js';
export type { WorkflowView } from './read.js';

export const workflows = feature({
  operations: [
    createWorkflowShare,
    workflowShareDetail,
    workflowSharePayload,
    downloadWorkflow,
    viewWorkflow,
  ],
  subscribers: [on('post.deleted', deleteShare)],
});
