import type { Result } from '$lib/api';
import type { PageTools } from './page';

type Space = Result<'space_detail'>;

export type PageSpace = Omit<
  Space,
  'position' | 'readers' | 'writers' | 'repliers' | 'url' | 'translations' | 'untranslated'
> & { /** Visitors read it. */ open: boolean };

export function forPage(space: Space): PageSpace {
  const { slug, name, description, colour, parent, kinds, tracking, confidential, reader_names } = space;
  return {
    ...{ slug, name, description, colour, parent, kinds, tracking, confidential, reader_names },
    private: space.private,
    default: space.default,
    can_post: space.can_post,
    can_reply: space.can_reply,
    open: space.readers.includes('everyone'),
  };
}

/** A page that gives this as `spaces` can use the components in `$lib/forum/spaces`. */
export const spacesFor = async (call: PageTools['call']): Promise<PageSpace[]> =>
  (await call('space_list', {})).items.map(forPage);
