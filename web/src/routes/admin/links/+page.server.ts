import { SentBack } from '$lib/server/bridge';
import { edit } from '$lib/server/changes';
import type { Actions } from './$types';
import { MOST_LINKS, rowsUpTo } from './rows';

export const actions: Actions = {
  default: (event) =>
    edit(event, async ({ call, changes, form, translate }) => {
      const place = form.text('place') === 'header_links' ? 'header_links' : 'footer_links';
      const stored = (await call('site_settings', {}))[place];
      const now = Object.fromEntries(
        rowsUpTo(MOST_LINKS[place]).flatMap((row) => [
          [`label_${row}`, stored[row]?.label ?? ''],
          [`url_${row}`, stored[row]?.url ?? ''],
        ]),
      );
      const fields = { ...now, ...changes(now) };
      const links = rowsUpTo(MOST_LINKS[place]).flatMap((row) => {
        const [label = '', url = ''] = [fields[`label_${row}`]?.trim(), fields[`url_${row}`]?.trim()];
        if (!label === !url) return label ? { label, url } : [];
        const details = { field: `${label ? 'url' : 'label'}_${row}` };
        throw new SentBack({
          code: 'CONFLICT',
          status: 409,
          message: translate('admin:links.half'),
          details,
        });
      });
      await call('site_update', place === 'header_links' ? { header_links: links } : { footer_links: links });
      return { notice: 'site:saved' };
    }),
};
