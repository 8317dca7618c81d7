import { catchUp } from './reading-page.svelte';

const thread = (): DOMStringMap => document.querySelector<HTMLElement>('[data-live]')?.dataset ?? {};

/** Shows a thread anew whenever it changes. */
export function followLive(): void {
  const address = thread().live;
  if (!address) return;
  let source: EventSource | undefined;
  let waiting = false;
  // The last message that the page has caught up with. One that opens in the background may have missed anything.
  let seen = document.hidden ? '' : undefined;

  async function hear({ data }: MessageEvent<string>): Promise<void> {
    const { last } = thread();
    const upToDate = last === undefined || Number(last) === (JSON.parse(data).last_comment_id ?? 0);
    const changed = seen === undefined ? !upToDate : seen !== data;
    seen = data;
    if (!changed || waiting) return;
    waiting = true;
    const shown = await catchUp(() => {
      waiting = false;
      return { 'x-stoa-live': thread().read ?? '' };
    });
    // The stream repeats its last message when it comes back.
    if (!shown) seen = '';
  }

  // A browser opens only six connections to a site, so a tab in the background gives its own up.
  const listenWhileVisible = (): void => {
    source?.close();
    if (!document.hidden) source = Object.assign(new EventSource(address), { onmessage: hear });
  };
  listenWhileVisible();
  document.addEventListener('visibilitychange', listenWhileVisible);
}
