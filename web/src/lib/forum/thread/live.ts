import type { Thread } from '$backend/features/forum/threads/index';
import { api } from '$lib/api';
import { shell } from '$lib/shell/data';

/** Shows the thread anew whenever it changes, until the returned function is called. */
export function followLive(
  postId: number,
  current: () => Thread,
  show: (thread: Thread) => void,
): () => void {
  let source: EventSource | undefined;
  let reloading = new AbortController();
  // The last message that the page has caught up with. One that opens in the background may have missed anything.
  let seen = document.hidden ? '' : undefined;

  async function reload(): Promise<void> {
    reloading.abort();
    const { signal } = (reloading = new AbortController());
    const { comment, after, before, last } = Object.fromEntries(new URLSearchParams(location.search));
    const thread = await api('thread_view', { post_id: postId, comment, after, before, last }, { signal });
    const { last_read_id, comments } = current();
    show({ ...thread, last_read_id: last_read_id ?? comments.at(-1)?.id ?? 0 });
    if (!shell().viewer) return;
    await api('post_mark_read', { post_id: postId, comment_id: thread.comments.at(-1)?.id });
  }

  // A browser opens only six connections to a site, so a tab in the background gives its own up.
  function listenWhileVisible(): void {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(`/api/v1/posts/${postId}/live`);
    source.onmessage = ({ data }) => {
      const { comments, has_later } = current();
      const upToDate = has_later || JSON.parse(data).last_comment_id === (comments.at(-1)?.id ?? null);
      // If it fails, the page stays as it is until the next change.
      if (seen === undefined ? !upToDate : seen !== data) reload().catch(() => undefined);
      seen = data;
    };
  }

  listenWhileVisible();
  document.addEventListener('visibilitychange', listenWhileVisible);
  return () => {
    document.removeEventListener('visibilitychange', listenWhileVisible);
    source?.close();
    reloading.abort();
  };
}
