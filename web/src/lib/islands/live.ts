import { catchUp } from './reading-page.svelte';

const RETRY_MS = 5000;

const thread = (): DOMStringMap => document.querySelector<HTMLElement>('[data-live]')?.dataset ?? {};

/** Shows a thread anew whenever it changes. */
export function followLive(): void {
  const address = thread().live;
  if (!address) return;
  let source: EventSource | undefined;
  let waiting = false;
  let retry: ReturnType<typeof setTimeout> | undefined;
  // The last message that was heard. One that opens in the background may have missed anything.
  let seen = document.hidden ? '' : undefined;

  async function showNews(): Promise<void> {
    if (waiting) return;
    waiting = true;
    const found = await catchUp(() => {
      waiting = false;
      return { 'x-stoa-live': thread().read ?? '' };
    });
    if (found !== 'away') return;
    clearTimeout(retry);
    retry = setTimeout(showNews, RETRY_MS);
  }

  function hear({ data }: MessageEvent<string>): void {
    const { last } = thread();
    const upToDate = last === undefined || Number(last) === (JSON.parse(data).last_comment_id ?? 0);
    const changed = seen === undefined ? !upToDate : seen !== data;
    seen = data;
    if (changed) void showNews();
  }

  // A browser opens only six connections to a site, so a tab in the background gives its own up.
  const listenWhileVisible = (): void => {
    source?.close();
    if (!document.hidden) source = Object.assign(new EventSource(address), { onmessage: hear });
  };
  listenWhileVisible();
  document.addEventListener('visibilitychange', listenWhileVisible);
}
