import { redirect } from '@sveltejs/kit';
import { respond } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = ({ params }) => redirect(303, `/posts/${params.id}`);

export const actions: Actions = {
  default: (event) =>
    respond(event, async ({ call }) => {
      const { proposal_id } = await call('doc_propose_answer', { post_id: event.params.id });
      redirect(303, proposal_id ? `/manual/reviews/${proposal_id}` : '/manual/reviews?status=settled');
    }),
};
