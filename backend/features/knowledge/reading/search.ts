import { z } from 'zod';
import {
  countThatFits,
  filledText,
  knowledge,
  operation,
  pageArguments,
  pageSize,
} from '../../../core/index.js';
import type { Context } from '../../../core/index.js';
import { all } from '../../../platform/database/index.js';
import { oneCollection, openToRead } from '../collections/index.js';
import {
  inCollection,
  optionalOrganization as org,
  standingOf,
  type Standing,
} from '../organizations/index.js';
import { documentMatch, QUERY_CHARACTERS, searchDocuments } from '../../search/index.js';
import { DocumentSummary, withUrl } from './present.js';

const question = {
  q: filledText(QUERY_CHARACTERS).describe(
    'Words to find. Put a phrase in quotes, and - before a word to leave out.',
  ),
  limit: pageArguments.limit,
};

const PASSAGE_CHARACTERS = 6000;

const Found = z.object({
  items: z
    .array(
      DocumentSummary.extend({
        ...documentMatch.shape,
        text: z
          .string()
          .optional()
          .describe(
            `The Markdown of the passage that matched. The best results have it, up to ${PASSAGE_CHARACTERS} characters in all.`,
          ),
      }),
    )
    .describe('The best first.'),
  next_cursor: z.string().nullable().describe('Always null: narrow the query to see others.'),
});

async function search(
  context: Context,
  standing: Standing,
  { q, limit }: { q: string; limit?: number },
): Promise<z.input<typeof Found>> {
  const { limits } = context.config;
  const hits = await searchDocuments(context, q, { reach: standing.reach, limit: pageSize(limits, limit) });
  let room = PASSAGE_CHARACTERS;
  const items = hits.map(({ passage, fragment, ...hit }) => {
    const item = withUrl(context, standing, hit);
    const text = (room -= passage.length) >= 0 ? passage : undefined;
    return { ...item, url: item.url + fragment, text, front_matter: undefined };
  });
  return { items: items.slice(0, countThatFits(limits, items)), next_cursor: null };
}

export const searchKnowledge = operation({
  name: 'knowledge_search',
  summary:
    "Search the organization's approved documents. Use it before you answer from memory, and before you propose something that may be known.",
  route: 'GET /search',
  access: knowledge('read', ['organization']),
  effect: 'read',
  input: z.object({ org, ...question }),
  output: Found,
  run: async (context, input) => search(context, await standingOf(context, input.org, 'read'), input),
});

export const searchCollection = operation({
  name: 'collection_search',
  summary: "Search a knowledge base's approved documents. Each result has the passage that matches.",
  route: 'GET /knowledge-bases/:collection/search',
  access: knowledge('read'),
  effect: 'read',
  input: oneCollection.extend(question),
  output: Found,
  async run(context, input) {
    const { standing, collection } = await openToRead(context, input);
    return search(context, { ...standing, reach: all(standing.reach, inCollection(collection.id)) }, input);
  },
});
