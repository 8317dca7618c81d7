import { browser } from '$app/environment';
import { applyAction } from '$app/forms';
import { goto, invalidateAll } from '$app/navigation';
import { page } from '$app/state';
import type { Host } from '$lib/host';

/** A browser may bring a page back as it was left, with its form still being sent. */
const reopen = ({ persisted }: PageTransitionEvent): unknown => persisted && location.reload();

export const svelteKit = (): Host => ({
  // The server renders a page in one go, and each look at SvelteKit's own costs it a context.
  page: browser ? page : { ...page },
  refresh: invalidateAll,
  async go(url) {
    addEventListener('pageshow', reopen);
    if (url.origin !== location.origin) return location.assign(url);
    await goto(url, { invalidateAll: true });
    removeEventListener('pageshow', reopen);
  },
  // SvelteKit sends the focus to the top of the page or, a moment later, to the address's fragment.
  async tell(result) {
    if (result.type === 'failure') return applyAction(result);
    const focused = document.activeElement as HTMLElement;
    // The page may have gone meanwhile, and the action's 200 must not replace its status.
    await applyAction(page.error ? { ...result, status: page.status } : result);
    if (location.hash) await new Promise((resolve) => setTimeout(resolve));
    focused.focus({ preventScroll: true });
  },
});
