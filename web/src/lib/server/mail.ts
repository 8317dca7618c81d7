import type { RequestEvent } from '@sveltejs/kit';
import { submit } from './page';

export const accept = (event: RequestEvent) =>
  submit(event, async ({ call, form }) => {
    const { state } = await call('mail_accept', form.pick('mail_id'));
    return { notice: state === 'posted' ? 'mail:accepted' : 'mail:not_accepted' };
  });

export const dismiss = (event: RequestEvent) =>
  submit(event, ({ call, form }) => call('mail_dismiss', form.pick('mail_id')));
