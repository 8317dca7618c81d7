import { Readable } from 'node:stream';
import { ReadableStream } from 'node:stream/web';
import { error, fail, isHttpError, redirect, type ActionFailure, type RequestEvent } from '@sveltejs/kit';
import type { Download } from '$backend/core/download';
import type { Stoa } from '$backend/server/features';
import type { Failure, Outcome } from '$lib/forms/outcome';
import { bridgeOf, refusalOf, type PageRequest, type Refusal } from './bridge';
import { Fields } from './fields';
import { isSwitchedOff } from './frame';

export type PageTools = Stoa & { query: Fields };
export type ActionTools = PageTools & { form: Fields };

const toolsOf = (event: PageRequest): PageTools => ({
  ...bridgeOf(event),
  query: new Fields(event.url.searchParams),
});

/** Runs the work of a `+server.ts`. A refusal becomes the sign-in page or the error page. */
export async function respond<Result>(
  event: PageRequest,
  work: (tools: PageTools) => Promise<Result> | Result,
): Promise<Result> {
  try {
    const tools = toolsOf(event);
    if (tools.refusal) throw tools.refusal;
    if (isSwitchedOff(tools, event.route.id ?? '')) error(404);
    return await work(tools);
  } catch (thrown) {
    const { unsent } = event.locals;
    if (isHttpError(thrown)) error(thrown.status, { ...thrown.body, unsent });
    const { code, status, message, details = {} } = refusalOf(thrown, event);
    if (code === 'UNAUTHENTICATED' && !unsent) goSignIn(event);
    const wrongPath =
      code === 'VALIDATION_FAILED' && Object.keys(details).some((name) => namesPath(event, name));
    error(wrongPath ? 404 : status, { message, unsent });
  }
}

const namesPath = ({ params }: PageRequest, argument: string): boolean =>
  Object.keys(params).some((name) => argument === name || argument.endsWith(`_${name}`));

/** Runs the work of a `load`, and adds the messages of these namespaces for `t`. */
export async function loadPage<Data extends object = Record<never, never>>(
  event: PageRequest,
  namespaces: string[],
  work?: (tools: PageTools) => Promise<Data> | Data,
): Promise<Data> {
  const bridge = bridgeOf(event);
  const messages = Object.fromEntries(namespaces.map((name) => [`messages:${name}`, bridge.messages(name)]));
  return Object.assign(messages, work && (await respond(event, work)));
}

/** Runs the work of a form action. A refusal goes back to the form, with what was typed. */
export async function submit<Result extends object | undefined = undefined>(
  event: RequestEvent,
  work: (tools: ActionTools) => Promise<Result> | Promise<void>,
): Promise<(Outcome & Partial<NonNullable<Result>>) | ActionFailure<Outcome>> {
  const form = new Fields(await event.request.formData().catch(() => error(400)));
  const formId = form.optional('_form');
  // A consent to publish holds only for the choices that it was asked about.
  if (form.text('_publish') === form.choicesKey()) form.data.set('publish', 'true');
  const tools = { ...toolsOf(event), form };
  try {
    if (tools.refusal) throw tools.refusal;
    const outcome: Outcome = { ...(await work(tools)), formId };
    outcome.notice &&= tools.translate(outcome.notice);
    return outcome as Outcome & Partial<NonNullable<Result>>;
  } catch (thrown) {
    const values = typedInto(form);
    if (form.list('_long').some((name) => form.text(name))) event.locals.unsent = values;
    const refusal = refusalOf(thrown, event);
    const failure = failureOf(refusal, form, values);
    if (failure.fields.publish) failure.choicesKey = form.choicesKey();
    if (refusal.code === 'UNAUTHENTICATED' && !tools.viewer && !event.url.pathname.startsWith('/login')) {
      if (Object.keys(values).some((name) => name.startsWith('_was.'))) event.locals.unsent = values;
      if (!event.locals.unsent) goSignIn(event);
      Object.assign(failure, { signedOut: true, message: tools.translate('site:unsent.signed_out') });
    }
    // Its writer now sees the other side, and may choose to replace it.
    for (const [name, { was, value }] of Object.entries(refusal.conflicts ?? {})) {
      Object.assign(values, { [name]: [value], [`_was.${name}`]: [was] });
      failure.fields[name] = tools.translate('site:conflict.field');
    }
    return fail(refusal.status, { formId, failure });
  }
}

export function typedInto(form: Fields): Failure['values'] {
  const kept = [...form.data.keys()].filter((name) => !/password|secret$/.test(name));
  return Object.fromEntries([...new Set(kept)].map((name) => [name, form.list(name)]));
}

function failureOf(
  { code, message, details = {}, conflicts }: Refusal,
  form: Fields,
  values: Failure['values'],
): Failure {
  if (code !== 'VALIDATION_FAILED') {
    const fields = typeof details.field === 'string' ? { [details.field]: message } : {};
    return { code, message, fields, values, conflicts };
  }

  // A fault in `tags.2` belongs to the field `tags`.
  const faults = Object.entries(details).map(
    ([path, fault]) => [path.replace(/[.[].*/, ''), String(fault)] as const,
  );
  const onTheForm = faults.every(([name]) => form.data.has(name));
  const summary = onTheForm ? faults.map(([, fault]) => fault).join(' ') : message;
  return { code, message: summary, fields: Object.fromEntries(faults), values };
}

function goSignIn({ url }: PageRequest): never {
  const query = new URLSearchParams([...url.searchParams].filter(([name]) => !name.startsWith('/')));
  const next = query.size > 0 ? `${url.pathname}?${query}` : url.pathname;
  redirect(303, `/login?next=${encodeURIComponent(next)}`);
}

/** The address if it is a path of this site, so that a link cannot send someone who signs in elsewhere. */
export function localPath(address: string | undefined, fallback = '/'): string {
  const base = 'http://site.invalid';
  const url = address?.startsWith('/') && URL.canParse(address, base) ? new URL(address, base) : undefined;
  return url?.origin === base && !url.pathname.startsWith('//')
    ? url.pathname + url.search + url.hash
    : fallback;
}

export function toResponse({ type, body, filename, inline }: Download): Response {
  const headers = new Headers({ 'content-type': type, 'cache-control': 'private, no-cache' });
  if (filename && !inline) {
    const encoded = encodeURIComponent(filename).replace(
      /['()*]/g,
      (mark) => `%${mark.charCodeAt(0).toString(16)}`,
    );
    headers.set('content-disposition', `attachment; filename*=UTF-8''${encoded}`);
  }
  // Readable.toWeb would end the process when the reader leaves early.
  return new Response((body instanceof Readable ? ReadableStream.from(body) : body) as BodyInit, { headers });
}
