import { feature } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { Group, GroupMember } from './group.js';
import { createGroup, deleteGroup, listGroups, updateGroup } from './manage.js';
import { addGroupMember, listGroupMembers, removeGroupMember } from './members.js';

export * from './group.js';
export { makeGroup } from './manage.js';
export * from './membership.js';

export const groups = feature({
  operations: [
    listGroups,
    createGroup,
    updateGroup,
    deleteGroup,
    listGroupMembers,
    addGroupMember,
    removeGroupMember,
  ],
  entities: [Group, GroupMember],
  personalData: {
    groups: (userId) =>
      sql`SELECT id, slug, name FROM groups WHERE id IN (SELECT group_id FROM memberships WHERE user_id = ${userId})`,
  },
});
