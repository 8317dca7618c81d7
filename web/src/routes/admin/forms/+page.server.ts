import { loadPage } from '$lib/server/page';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['forms'], async ({ call }) => {
    const [places, forms] = await Promise.all([call('space_list', {}), call('form_list', {})]);
    return {
      places: places.items.map(({ slug, name, kinds }) => ({
        slug,
        name,
        kinds: kinds.map((kind) => ({
          kind,
          count: forms.items.find((form) => form.space === slug && form.kind === kind)?.fields.length,
        })),
      })),
    };
  });
