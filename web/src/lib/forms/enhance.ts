import { on } from 'svelte/events';
import { applyAction, enhance } from '$app/forms';
import { goto, invalidateAll } from '$app/navigation';
import { page } from '$app/state';
import type { ActionResult } from '@sveltejs/kit';
import { t } from '$lib/i18n';
import type { Outcome } from './outcome';

interface SubmitOptions {
  sending?: () => void;
  accepted?: (outcome: Outcome | 'left') => void;
  /** The page now shows what the action did. */
  shown?: () => Promise<void>;
  refused?: () => Promise<void>;
}

/** Posts the form without a page load. When it fails, all that was typed stays. */
export function submitInPlace(form: HTMLFormElement, options: SubmitOptions = {}): () => void {
  const { destroy } = enhance(form, ({ cancel, formData }) => {
    if (form.ariaBusy) return cancel();
    form.ariaBusy = 'true';
    options.sending?.();
    return async ({ result }) => {
      try {
        await settle(form, result.type === 'error' ? asFailure(result.error, formData) : result, options);
      } finally {
        form.ariaBusy = null;
      }
    };
  });
  return destroy;
}

const DOUBLE_CLICK_MS = 3000;

/** For a form that posts with a page load. The pause ends by itself, as a download or an app's link leaves the page in place. */
export function submitOnce(form: HTMLFormElement): () => void {
  let sentAt = -Infinity;
  return on(form, 'submit', (event) => {
    if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });
}

// A lost connection must not replace the form with an error page.
function asFailure(error: App.Error | Error, formData: FormData): ActionResult {
  const message = error instanceof Error || !error?.message ? t('site:error.unsent') : error.message;
  const formId = formData.get('_form')?.toString();
  const data = {
    formId,
    failure: { code: 'UNAVAILABLE', message, fields: {}, values: {} },
  } satisfies Outcome;
  return { type: 'failure', status: 503, data };
}

async function settle(form: HTMLFormElement, result: ActionResult, options: SubmitOptions): Promise<void> {
  if (result.type === 'failure') {
    await applyAction(result);
    form.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
    const reason = form.querySelector('.clash') ?? form.querySelector('[role="alert"]');
    reason?.scrollIntoView({ block: 'nearest' });
    return options.refused?.();
  }

  options.accepted?.(result.type === 'success' ? (result.data ?? {}) : 'left');
  await (result.type === 'redirect' ? follow(result.location) : invalidateAll());
  await options.shown?.();
  // The page may have gone meanwhile, and the action's 200 must not replace its status.
  if (result.type === 'success')
    await applyKeepingFocus(page.error ? { ...result, status: page.status } : result);
  for (const opened of [form.closest('details.confirm'), form.closest('details.menu')]) {
    if (opened?.contains(document.activeElement)) opened.querySelector('summary')?.focus();
    opened?.removeAttribute('open');
  }
}

/** SvelteKit sends the focus to the top of the page or, a moment later, to the address's fragment. */
async function applyKeepingFocus(result: ActionResult): Promise<void> {
  const focused = document.activeElement as HTMLElement;
  await applyAction(result);
  if (location.hash) await new Promise((resolve) => setTimeout(resolve));
  focused.focus({ preventScroll: true });
}

async function follow(target: string): Promise<void> {
  const url = new URL(target, location.href);
  if (url.origin === location.origin) await goto(url, { invalidateAll: true });
  else location.assign(url);
}
