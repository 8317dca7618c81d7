import type { Action } from '@sveltejs/kit';
import type { Result } from '$lib/api';
import { isKind } from '$lib/forum/posts/labels';
import { submit, type PageTools } from './page';

type Watches = Result<'watch_list'>['items'];

/** The props of a `WatchButton` for the tag, or else the space or the kind, that a member has narrowed a list to. */
export async function watchableIn(
  { call, query, viewer }: Pick<PageTools, 'call' | 'query' | 'viewer'>,
  space?: string,
): Promise<(Watches[number] & { watches: Watches }) | undefined> {
  const [tag, kind] = [query.optional('tag'), query.optional('kind')];
  const watchable = tag
    ? { subject: 'tag' as const, name: tag }
    : space
      ? { subject: 'space' as const, name: space }
      : isKind(kind) && { subject: 'kind' as const, name: kind };
  return viewer && watchable ? { ...watchable, watches: (await call('watch_list', {})).items } : undefined;
}

/** The action behind a `WatchButton`. */
export const watch: Action = (event) =>
  submit(event, async ({ call, form }) => {
    const watching = form.checked('watching');
    await call('watch_set', { subject: form.choice('subject'), name: form.optional('name'), watching });
    return { notice: watching ? 'watch:started' : 'watch:stopped' };
  });
