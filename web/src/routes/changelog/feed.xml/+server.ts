import { respond, toResponse } from '$lib/server/page';
import type { RequestHandler } from './$types';

export const GET: RequestHandler = (event) =>
  respond(event, async ({ call, query }) => toResponse(await call('changelog_feed', query.pick('space'))));
