// The private space that a credential was given.
import { z } from 'zod';
import { filledText, Invalid, type Context, type Member, type SeenSpace } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';

export const spacesArgument = z
  .array(filledText(100).trim().toLowerCase())
  .max(100)
  .default([])
  .describe('The slug of one private space. It then reads that and its children too, and writes only there.');

export const givenSpaces = {
  spaces: z.array(z.string()).describe('The private space that it was given, while you may read that.'),
  confined: z.boolean().describe('It was given a private space, and writes nowhere else.'),
};

/** Over `credentials c`: the `givenSpaces`. */
export const givenSpaceColumns = ({ lookups, actor, locale }: Context): Sql => sql`
  c.space_id IS NOT NULL AS confined,
  ARRAY(SELECT slug FROM (${lookups.spacesSeenBy(actor, locale)}) seen WHERE seen.id = c.space_id) AS spaces`;

/** The id of the one space that these slugs name, with its children or without. */
export async function spaceToGive(context: Context<Member>, slugs: string[]): Promise<number | null> {
  if (slugs.length === 0) return null;
  const seen = await context.db.rows<SeenSpace>(context.lookups.spacesSeenBy(context.actor, context.locale));
  const named = [...new Set(slugs)].map((slug) => {
    const space = seen.find((each) => each.slug === slug);
    if (!space) throw new Invalid('spaces', 'spaces:not_found');
    if (!space.private) throw new Invalid('spaces', 'spaces:token_needs_private', { slug });
    return space;
  });
  const [space, other] = named.filter(({ parent }) => !slugs.includes(parent ?? ''));
  if (other) throw new Invalid('spaces', 'spaces:token_one_space');
  return space?.id ?? null;
}
