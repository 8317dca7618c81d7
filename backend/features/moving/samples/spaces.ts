import { parse } from 'yaml';
import { z } from 'zod';
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { idsOf } from '../../../platform/lists.js';
import { Space } from '../../forum/posts/index.js';
import { makeSpace, SpaceDetails } from '../../forum/spaces/index.js';
import { addToGroups, hasOwnGroups, makeGroup } from '../../people/groups/index.js';
import { readSampleFile } from './board.js';

const named = { slug: z.string(), name: z.string() };
const Samples = z.object({
  groups: z.array(z.object({ ...named, badge: z.boolean(), members: z.array(z.string()) })),
  spaces: z.array(SpaceDetails.extend(named)),
});

/** Call it once the sample's people exist. Returns the spaces' ids by slug. A site that has its own keeps to them. */
export async function addSampleSpaces(tx: Context): Promise<Map<string, number>> {
  const { groups, spaces } = Samples.parse(parse(await readSampleFile('spaces.yaml')));
  const ids = new Map<string, number>();
  if ((await tx.db.orm.count(Space)) > 1 || (await hasOwnGroups(tx))) return ids;
  for (const { members, ...group } of groups) {
    const people = await tx.db.rows<{ id: number }>(
      sql`SELECT id FROM users WHERE kind = 'sample' AND split_part(username, '.', 1) = ANY(${members})`,
    );
    await addToGroups(tx, [(await makeGroup(tx, group)).id], idsOf(people));
  }
  for (const space of spaces) ids.set(space.slug, (await makeSpace(tx, space)).id);
  return ids;
}
