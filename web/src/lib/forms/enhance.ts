import { parse } from 'devalue';
import { on } from 'svelte/events';
import type { ActionResult } from '@sveltejs/kit';
import { host } from '$lib/host';
import { t } from '$lib/i18n';
import { unavailable, type Outcome } from './outcome';

interface SubmitOptions {
  sending?: () => void;
  accepted?: (outcome: Outcome | 'left') => void;
  /** The page now shows what the action did. */
  shown?: () => Promise<void>;
  refused?: () => Promise<void>;
}

/** Posts the form without a page load. When it fails, all that was typed stays. */
export async function submitInPlace(event: SubmitEvent, options: SubmitOptions = {}): Promise<void> {
  const form = event.target as HTMLFormElement;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = 'true';
  const fields = new FormData(form, event.submitter);
  options.sending?.();
  try {
    const action = event.submitter?.getAttribute('formaction') ?? form.getAttribute('action') ?? '';
    await settle(form, await post(action, fields, form.enctype === 'multipart/form-data'), options);
  } finally {
    form.ariaBusy = null;
  }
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

type Answer = Exclude<ActionResult, { type: 'error' }>;

/** Calls a form action. An error comes as a failure, so that a lost connection does not replace the form. */
async function post(action: string, fields: FormData, withFiles: boolean): Promise<Answer> {
  const result: ActionResult | undefined = await fetch(action, {
    method: 'POST',
    headers: { accept: 'application/json', 'x-sveltekit-action': 'true' },
    body: withFiles ? fields : new URLSearchParams([...fields] as string[][]),
  })
    .then((response) => response.json())
    .catch(() => undefined);
  if (result?.type === 'redirect') return result;
  if (result?.type === 'success' || result?.type === 'failure')
    return { ...result, data: result.data && parse(String(result.data)) };
  const message = result?.error?.message || t('site:error.unsent');
  const data = {
    formId: fields.get('_form')?.toString(),
    failure: unavailable(message),
  } satisfies Outcome;
  return { type: 'failure', status: 503, data };
}

async function settle(form: HTMLFormElement, result: Answer, options: SubmitOptions): Promise<void> {
  if (result.type === 'failure') {
    await host.tell(result);
    form.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
    const reason = form.querySelector('.clash') ?? form.querySelector('[role="alert"]');
    reason?.scrollIntoView({ block: 'nearest' });
    return options.refused?.();
  }

  options.accepted?.(result.type === 'success' ? (result.data ?? {}) : 'left');
  await (result.type === 'redirect' ? host.go(new URL(result.location, location.href)) : host.refresh());
  await options.shown?.();
  if (result.type === 'success') await host.tell(result);
  for (const opened of [form.closest('details.confirm'), form.closest('details.menu')]) {
    if (opened?.contains(document.activeElement)) opened.querySelector('summary')?.focus();
    opened?.removeAttribute('open');
  }
  if (result.type === 'success' && document.activeElement === document.body && !form.isConnected)
    document.querySelector('main')?.focus({ preventScroll: true });
}
