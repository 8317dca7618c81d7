import { redirect } from '@sveltejs/kit';
import { respond } from '$lib/server/page';
import type { RequestHandler } from './$types';

/** Leads from a text whose author has deleted their account to that account's record. */
export const GET: RequestHandler = (event) =>
  respond(event, async ({ call, query }) => {
    const { user_id } = await call('member_deleted_author', query.pick('post_id', 'comment_id'));
    redirect(303, `/moderation/members/${user_id}`);
  });
