import type { Locator, Page } from 'playwright-core';

const MOST_STOPS = 400;
// In the editor, a link is text that the caret reaches.
const CONTROLS =
  'a[href]:not([contenteditable] a), [contenteditable=true], button, input, select, textarea, summary';

/** Presses Tab through this part of the page, and names each control on show that it never reaches or does not mark. */
export async function keyboardFaults(page: Page, part = 'body') {
  const walk = await page.evaluateHandle(
    ([part, selector]) => {
      const scope = document.querySelector(part) as HTMLElement;
      const controls = [...scope.querySelectorAll<HTMLInputElement>(selector)].filter(
        (control) => control.checkVisibility({ visibilityProperty: true }) && !control.matches(':disabled'),
      );
      const marked = new Map<unknown, boolean>();
      // The arrow keys move within a group of radio buttons, so Tab stops at only one of them.
      const stopOf = (control: HTMLInputElement) => (control.type === 'radio' ? control.name : control);
      function note({ target }: Event) {
        const control = target as HTMLInputElement;
        marked.set(stopOf(control), getComputedStyle(control).outlineStyle !== 'none');
      }
      const before = document.activeElement as HTMLElement;
      before.blur();
      scope.focus();
      document.addEventListener('focusin', note);
      return {
        waiting: () =>
          controls.filter((control) => control.isConnected && !marked.has(stopOf(control))).length,
        finish() {
          document.removeEventListener('focusin', note);
          (document.activeElement as HTMLElement).blur();
          before.focus();
          return controls
            .filter((control) => control.isConnected && !marked.get(stopOf(control)))
            .map(
              (control) => `${marked.has(stopOf(control)) ? 'unmarked' : 'unreached'}: ${control.outerHTML}`,
            );
        },
      };
    },
    [part, CONTROLS],
  );

  for (let pressed = 0, waiting = 1; waiting > 0 && pressed < MOST_STOPS; pressed += waiting) {
    waiting = await walk.evaluate((state) => state.waiting());
    await Promise.all(Array.from({ length: waiting }, () => page.keyboard.down('Tab')));
    await page.keyboard.up('Tab');
  }
  return walk.evaluate((state) => state.finish());
}

/** Presses Tab until the focus is on this control. */
export async function tabTo(control: Locator) {
  await control.waitFor();
  for (let pressed = 0; pressed < MOST_STOPS; pressed++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await control.page().keyboard.press('Tab');
  }
  throw new Error(`Tab does not reach ${control}`);
}
