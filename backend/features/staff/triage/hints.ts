import { z } from 'zod';
import type { Context } from '../../../core/index.js';
import { isAsOpenAs, type Post } from '../../forum/posts/index.js';
import { closePosts, FoundPage, pagesAnswering, sameMatter, SimilarPost } from '../../search/index.js';
import { suggestTags } from './tags.js';

const MOST_SIMILAR = 3;
const MOST_PAGES = 2;

export const Hints = z.object({
  similar: z.array(SimilarPost),
  suggested_tags: z.array(z.string()).describe('From how staff tagged similar posts, likeliest first.'),
  docs: z.array(FoundPage),
});

/** What helps to decide on a post. It is offered no original that it could not be merged into. */
export async function hintsFor(context: Context, post: Post): Promise<z.input<typeof Hints>> {
  const close = await closePosts(context, post);
  const similar = [];
  for (const other of await sameMatter(context, post, close, 2 * MOST_SIMILAR))
    if (similar.length < MOST_SIMILAR && (await isAsOpenAs(context, other, post))) similar.push(other);
  return {
    similar,
    suggested_tags: await suggestTags(context, post, close),
    docs: await pagesAnswering(context, post, MOST_PAGES),
  };
}
