import type { Actions, RequestEvent } from '@sveltejs/kit';
import type { Fields } from './fields';
import { respond, submit, type ActionTools } from './page';

/** Calls the comment's operation if the form names a comment, and else the post's. */
export const actOn = (
  { call, form }: ActionTools,
  verb: 'report' | 'hide' | 'restore' | 'delete' | 'revision_erase',
  ...fields: string[]
): Promise<object> => {
  const { post_id, comment_id } = form.pick('post_id', 'comment_id');
  const more: Partial<Record<never, string>> = form.pick(...fields);
  return comment_id
    ? call(`comment_${verb}`, { comment_id, ...more })
    : call(`post_${verb}`, { post_id, ...more });
};

export const restore = (event: RequestEvent): ReturnType<typeof submit<{ notice: string }>> =>
  submit(event, async (tools) => {
    await actOn(tools, 'restore');
    return { notice: 'post-tools:restored' };
  });

export const hide = (event: RequestEvent): ReturnType<typeof submit<{ notice: string }>> =>
  submit(event, async (tools) => {
    await actOn(tools, 'hide', 'note', 'reason');
    return { notice: 'post-tools:hidden' };
  });

/** What the components of `$lib/moderation` post to, on a post's page. */
export const postToolActions = {
  restore,
  follow: (event) =>
    submit(event, async ({ call, form }) => {
      await call('post_follow', form.pick('post_id', 'following'));
    }),
  moderate: (event) =>
    submit(event, async ({ call, form }) => {
      await call('post_moderate', form.pick('post_id', 'status', 'pinned', 'locked'));
      return { notice: 'site:saved' };
    }),
} satisfies Actions;

/** The load of a page whose own data anybody may read, but whose form is for staff. */
export const staffOnly = (event: RequestEvent): Promise<void> =>
  respond(event, async ({ call }) => void (await call('moderation_counts', {})));

/** The arguments of `member_list`, from the filters of a MemberList. */
export function memberFilters(
  query: Fields,
): Partial<Record<'query' | 'cursor' | 'role', string>> &
  Partial<Record<'suspended' | 'two_step_due' | 'deleted', boolean>> {
  const group = query.optional('group');
  return {
    ...query.pick('query', 'cursor'),
    ...(group && ['suspended', 'two_step_due', 'deleted'].includes(group)
      ? { [group]: true }
      : { role: group }),
  };
}
