import type { PageLoad } from './$types';

// Each reader loads only the parts that they are shown.
export const load: PageLoad = async ({ data }) => {
  const [poll, forMembers, forStaff, workflowPanel, attachmentList] = await Promise.all([
    data.hasPolls ? import('$lib/forum/polls/Poll.svelte') : null,
    data.member && import('$lib/forum/thread/for-members'),
    data.choices && import('$lib/forum/thread/for-staff'),
    data.workflow && import('$lib/forum/workflows/WorkflowPanel.svelte'),
    data.member?.attachments.length ? import('$lib/forum/attachments/AttachmentList.svelte') : null,
  ]);
  return {
    ...data,
    Poll: poll?.default,
    forMembers,
    forStaff,
    WorkflowPanel: workflowPanel?.default,
    AttachmentList: attachmentList?.default,
  };
};
