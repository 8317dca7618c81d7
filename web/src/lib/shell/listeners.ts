// What the markup of any page does, whether or not Svelte has brought it to life.
import { forgetDrafts } from '$lib/forms/draft-store';
import { submitInPlace } from '$lib/forms/enhance';
import { host } from '$lib/host';

const LONG_TEXT = 'textarea, [contenteditable]';

const openMenus = (): HTMLDetailsElement[] => [
  ...document.querySelectorAll<HTMLDetailsElement>('.menu[open]'),
];

/** A menu closes when something outside it, or a link in it, is chosen. */
function closeMenus({ target }: Event): void {
  if (!(target instanceof Element) || !target.isConnected) return;
  for (const menu of openMenus()) if (!menu.contains(target) || target.closest('a')) menu.open = false;
}

/** Escape closes a menu, / goes to the search box, and Ctrl or ⌘ with Enter sends the text being written. */
function handleKey(event: KeyboardEvent): void {
  const { key, target, ctrlKey, metaKey } = event;
  if (event.isComposing) return;
  if (key === 'Escape') {
    for (const menu of openMenus()) {
      menu.open = false;
      menu.querySelector('summary')?.focus();
    }
  } else if (
    key === 'Enter' &&
    (ctrlKey || metaKey) &&
    target instanceof Element &&
    target.matches(LONG_TEXT)
  ) {
    target.closest('form')?.requestSubmit();
  } else if (key === '/' && target instanceof Element && !target.matches(`input, select, ${LONG_TEXT}`)) {
    event.preventDefault();
    document.querySelector<HTMLElement>('input[type="search"]')?.focus();
  }
}

const isFrom = ({ target }: Event, selector: string): boolean =>
  target instanceof Element && target.matches(selector);

/** Going back, a browser shows a page as it kept it, in memory or on disk. */
function refreshOnReturn(): void {
  const refresh = (): void => void setTimeout(host.refresh);
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (arrival?.type === 'back_forward' && arrival.transferSize === 0) refresh();
  addEventListener('pageshow', ({ persisted }) => persisted && refresh());
}

export function listenToPage(): void {
  refreshOnReturn();
  document.addEventListener('click', closeMenus);
  document.addEventListener('keydown', handleKey);
  document.addEventListener('submit', (event) => {
    if (isFrom(event, '[data-in-place]')) void submitInPlace(event);
    if (isFrom(event, '[action="/logout"]')) forgetDrafts();
  });
  document.addEventListener('formdata', (event) => {
    if (!isFrom(event, '[data-without-empty]')) return;
    for (const [name, value] of [...event.formData]) if (!value) event.formData.delete(name);
  });
}
