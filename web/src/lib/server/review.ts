// The queue and the review page are the same for an organization and for the manual.
import type { RequestEvent } from '@sveltejs/kit';
import type { Proposal, Queue } from '$lib/knowledge/review/types';
import { loadPage, submit } from './page';

const NAMESPACES = ['review', 'orgs', 'docs'];

const subjectOf = ({ params }: RequestEvent): { org: string; proposal_id?: string } => ({
  org: params.org ?? 'manual',
  proposal_id: params.id,
});

export const loadQueue = (event: RequestEvent): Promise<{ queue: Queue; status: string }> =>
  loadPage(event, NAMESPACES, async ({ call, query }) => ({
    queue: await call('proposal_list', { org: subjectOf(event).org, ...query.pick('status', 'cursor') }),
    status: query.optional('status') ?? 'open',
  }));

export const loadReview = (event: RequestEvent): Promise<{ org: string; proposal: Proposal }> =>
  loadPage(event, NAMESPACES, async ({ call }) => ({
    org: subjectOf(event).org,
    proposal: await call('proposal_view', subjectOf(event)),
  }));

export const queueActions = {
  approve_all: (event: RequestEvent) =>
    submit(event, async ({ call, form }) => {
      const proposal_ids = form.text('proposal_ids').split(' ');
      const { left } = await call('proposal_approve_many', { org: subjectOf(event).org, proposal_ids });
      return { notice: left.length > 0 ? 'review:some_left' : 'review:all_applied' };
    }),
};

export const reviewActions = {
  approve: (event: RequestEvent) =>
    submit(event, async ({ call, form }) => {
      const choices = { hunks: form.list('hunks'), ...form.pick('note', 'classification', 'keep_both') };
      const { outcome } = await call('proposal_approve', {
        ...subjectOf(event),
        ...choices,
        if_none: 'refuse',
      });
      return { notice: `review:outcome.${outcome}` };
    }),
  reject: (event: RequestEvent) =>
    submit(event, async ({ call, form }) => {
      await call('proposal_reject', { ...subjectOf(event), note: form.text('note') });
      return { notice: 'review:outcome.rejected' };
    }),
  discuss: (event: RequestEvent) =>
    submit(event, async ({ call, form }) => {
      await call('proposal_discuss', { ...subjectOf(event), body: form.text('body') });
    }),
};
