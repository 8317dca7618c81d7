import { navigating } from '$app/state';

const TAKES_TEXT = 'textarea, select, input:not([type="checkbox"], [type="radio"])';

const PAUSE_MS = 700;
let deafUntil = 0;

const controlFor = (key: string): HTMLElement | null =>
  document.querySelector(`main [aria-keyshortcuts="${CSS.escape(key)}"]`);

/** Typing that began while a post was on its way out must not reach the next one, so it is dropped until it pauses. */
function isTypedBlind({ key, timeStamp, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || (key.length > 1 && key !== 'Enter')) return false;
  const isLeaving =
    document.querySelector('main form[aria-busy]') || (navigating.to && !controlFor(key)?.matches('a'));
  if (isLeaving || timeStamp < deafUntil) deafUntil = timeStamp + PAUSE_MS;
  return timeStamp < deafUntil;
}

/** A key presses the control whose `aria-keyshortcuts` names it or, if that is no link, button or box, goes into it. Escape leads out. */
export function pressShortcut(event: KeyboardEvent): void {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (event.isComposing || !(target instanceof HTMLElement)) return;
  if (isTypedBlind(event)) return event.preventDefault();
  if (key === 'Enter' && (ctrlKey || metaKey)) {
    // The shell does this for a text area.
    if (!target.matches('textarea')) target.closest('form')?.requestSubmit();
  } else if (target.matches(TAKES_TEXT)) {
    if (key === 'Escape') target.blur();
  } else if (!ctrlKey && !metaKey && !altKey && !event.repeat) {
    const control = controlFor(key);
    if (!control) return;
    event.preventDefault();
    if (control.matches('a, button, [type="checkbox"]')) return control.click();
    control.focus();
    if (control instanceof HTMLInputElement)
      control.setSelectionRange(control.value.length, control.value.length);
  }
}
