import { z } from 'zod';
import { adminsInBrowser, operation, slug, visitor } from '../../../core/index.js';
import { BoardRow, fetchRows } from '../../forum/board/index.js';
import { fetchMilestones } from '../../forum/milestones/index.js';
import { fetchSpaces, ShownSpace } from '../../forum/spaces/index.js';
import { EVERYONE, findGroup, MEMBERS, STAFF } from '../../people/groups/index.js';
import { siteSettings } from '../../site/settings/index.js';

export const viewAsGroup = operation({
  name: 'group_view',
  summary: 'The spaces, board and milestones as they look to somebody who is in this group and no other.',
  route: 'page',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object({ group: slug }),
  output: z.object({
    spaces: z.array(ShownSpace),
    posts: z.array(BoardRow),
    milestones: z.array(z.string()),
  }),
  async run(caller, { group }) {
    const { id } = await findGroup(caller, group);
    const shutOut = id === EVERYONE && (await siteSettings(caller)).members_only;
    const somebody = { ...visitor, shutOut, groupIds: id === EVERYONE ? undefined : [MEMBERS, id] };
    const context = id === STAFF ? caller : { ...caller, actor: somebody };
    return {
      spaces: await fetchSpaces(context),
      posts: (await fetchRows(context, { sort: 'active' })).items,
      milestones: (await fetchMilestones(context, { released: false })).items.map(({ name }) => name),
    };
  },
});
