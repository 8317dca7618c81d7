import type { Arguments } from '$lib/api';
import type { Fields } from '$lib/server/fields';

/** What `WebhookFields` sends. */
export const webhookIn = (form: Fields): Arguments<'webhook_create'> => ({
  url: form.text('url'),
  format: form.choice('format'),
  locale: form.optional('locale'),
  secret: form.optional('secret'),
  events: form.list('events'),
  kinds: form.list('kinds'),
  spaces: form.list('spaces'),
  tags: form.commaList('tags'),
});
