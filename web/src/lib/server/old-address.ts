import { redirect, type ServerLoadEvent } from '@sveltejs/kit';
import { respond } from './page';

/** Leads an address of the old site to the post that was imported from it. */
export async function followOldAddress(
  event: ServerLoadEvent,
  old: { sources: string[]; id: string; reply?: string },
): Promise<never> {
  const { path } = await respond(event, ({ call }) => call('old_address', old));
  // Only a post's address is for good: a search may stand in until one of two namesakes is gone.
  redirect(path.startsWith('/posts/') ? 301 : 302, path);
}

/** Not for good: somebody may yet take the name here. */
export async function followOldProfile(event: ServerLoadEvent, username: string): Promise<never> {
  redirect(302, (await respond(event, ({ call }) => call('old_profile', { username }))).path);
}
