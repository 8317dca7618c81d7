import { edit } from '$lib/server/changes';
import { respond } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  respond(event, async ({ call, choices, query, locale: own }) => {
    const name = query.optional('name') ?? 'home';
    const { items } = await call('site_page_texts', { name });
    const written = items.map(({ locale }) => locale);
    const locale = query.optional('locale') ?? (written.includes(own) ? own : (written[0] ?? own));
    const body = items.find((text) => text.locale === locale)?.body ?? '';
    return { names: choices('site_page', 'name'), name, locale, written, body };
  });

export const actions: Actions = {
  default: (event) =>
    edit(event, async ({ call, changes, form }) => {
      const [name, locale] = [form.text('name'), form.text('locale')];
      const { items } = await call('site_page_texts', { name });
      const { body, ...settings } = changes({
        body: items.find((text) => text.locale === locale)?.body,
        banner_ends_on: (await call('site_settings', {})).banner_ends_on,
      });
      await call('site_update', settings);
      if (body !== undefined) await call('site_page_save', { name, locale, body });
      return { notice: 'site:saved' };
    }),
};
