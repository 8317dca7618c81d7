import { Not } from 'typeorm';
import { Invalid, NotFound, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { idsOf } from '../../../platform/lists.js';
import { offerName, User } from '../../people/accounts/index.js';
import { Activity } from '../../site/activity/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { changeAuthor, changePosts, Post } from '../../forum/posts/index.js';
import { passPictureOn } from '../../forum/profiles/index.js';
import { AS_HISTORY, lockImports } from './ledger.js';
import { ImportedPerson } from './people.js';

interface HandedOver {
  posts: number;
  comments: number;
}

/** Gives all that an imported account wrote to a member, with what later imports bring. The account goes. */
async function handOver(tx: Context, imported: User, member: User): Promise<HandedOver> {
  const { orm } = tx.db;
  const counts = await changeAuthor(tx, imported.id, member.id);
  const assigned = await orm.find(Post, { select: { id: true }, where: { assignee_id: imported.id } });
  const assignee_id = member.role === 'member' ? null : member.id;
  await changePosts(tx, idsOf(assigned), () => ({ assignee_id }), AS_HISTORY);
  await orm.update(Activity, { actor_id: imported.id }, { actor_id: member.id });
  await tx.db.run(sql`UPDATE attachments SET owner_id = ${member.id} WHERE owner_id = ${imported.id}`);
  await tx.db.run(sql`
    INSERT INTO group_members (group_id, user_id, source)
    SELECT group_id, ${member.id}, source FROM group_members WHERE user_id = ${imported.id} ON CONFLICT DO NOTHING`);
  await orm.update(ImportedPerson, { user_id: imported.id }, { user_id: member.id });
  await orm.upsert(ImportedPerson, { name: imported.username.toLowerCase(), user_id: member.id }, ['name']);
  await offerName(tx, member.id, imported.display_name);
  await passPictureOn(tx, imported, member.id);
  await orm.delete(User, { id: imported.id, kind: Not('person') });
  await recordAudit(tx, 'member.merge', { user_id: member.id, from: imported.username });
  return counts;
}

/** What `stoa user merge` does. */
export const mergeAccounts = (
  context: Context,
  importedName: string,
  memberName: string,
): Promise<HandedOver> =>
  context.transaction(async (tx) => {
    async function find(name: string): Promise<User> {
      const user = await tx.db.orm
        .createQueryBuilder(User, 'u')
        .where('lower(u.username) = lower(:name) OR lower(u.email) = lower(:name)', { name })
        .getOne();
      if (!user) throw new NotFound('forum-import:no_account', { name });
      return user;
    }
    await lockImports(tx);
    const [imported, member] = [await find(importedName), await find(memberName)];
    if (imported.kind !== 'imported' || imported.username.endsWith('-votes'))
      throw new Invalid('imported', 'forum-import:not_imported', { name: imported.username });
    if (member.kind !== 'person')
      throw new Invalid('member', 'forum-import:not_a_member', { name: member.username });
    return handOver(tx, imported, member);
  });

export async function handOverProved(
  tx: Context,
  { user_id, absorbed_id }: { user_id: number; absorbed_id: number },
): Promise<void> {
  await lockImports(tx);
  const imported = await tx.db.orm.findOneBy(User, { id: absorbed_id, kind: Not('person') });
  const member = await tx.db.orm.findOneBy(User, { id: user_id });
  if (imported && member) await handOver(tx, imported, member);
}

/** For each member, or this one, who has proved that an imported GitHub account is theirs. */
export async function handOverLinked(context: Context, userId?: number): Promise<void> {
  const pairs = await context.db.rows<{ imported_id: number; member_id: number }>(sql`
    SELECT DISTINCT p.user_id AS imported_id, o.user_id AS member_id
    FROM outside_identities o JOIN imported_people p USING (issuer, subject) JOIN users u ON u.id = p.user_id
    WHERE u.kind = 'imported' ${userId ? sql`AND o.user_id = ${userId}` : sql``}`);
  for (const { imported_id, member_id } of pairs) {
    await context.transaction((tx) => handOverProved(tx, { user_id: member_id, absorbed_id: imported_id }));
  }
}
