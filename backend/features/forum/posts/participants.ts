// Those whom staff let into a confidential post.
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { z } from 'zod';
import {
  Conflict,
  filledText,
  Forbidden,
  isStaffInBrowser,
  NotFound,
  operation,
  staffInBrowser,
  type Context,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { isNamed } from '../../people/accounts/index.js';
import { groupName, isKnownTo, STAFF } from '../../people/groups/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { postId } from './arguments.js';
import { findVisiblePost } from './find.js';
import { covers, isConfidential, readsSpace } from './visibility.js';

declare module '../../../core/events.js' {
  interface Events {
    'participant.added': { post_id: number; user_id: number | null; group_id: number | null };
  }
}

@Entity('post_participants')
export class Participant {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') post_id!: number;
  /** Either this or the group is set. */
  @Column('int', { nullable: true }) user_id!: number | null;
  @Column('int', { nullable: true }) group_id!: number | null;
}

export const MOST_PARTICIPANTS = 50;
export const participantName = filledText(100).trim();

const kind = z.enum(['member', 'group']);
type Kind = z.infer<typeof kind>;
type Party = Pick<Participant, 'user_id' | 'group_id'> & { kind: Kind };

export const Participants = z.array(
  z.object({
    kind,
    name: z.string().nullable().describe('Null for a group that you do not know.'),
    group_name: z.string().optional().describe('For a group, whose `name` is its slug.'),
  }),
);

export async function participantsOf(
  { db, actor, locale }: Context,
  postId: number,
): Promise<z.infer<typeof Participants>> {
  const rows = await db.rows<{ kind: Kind; name: string | null; id: number; title: string }>(sql`
    SELECT CASE WHEN g.id IS NULL THEN 'member' ELSE 'group' END AS kind, g.id, g.name AS title,
      coalesce(u.username, CASE WHEN ${isKnownTo(actor)} THEN g.slug END) AS name
    FROM post_participants t JOIN posts p ON p.id = t.post_id AND ${isConfidential('p')}
    LEFT JOIN users u ON u.id = t.user_id LEFT JOIN groups g ON g.id = t.group_id
    WHERE t.post_id = ${postId} ORDER BY t.id`);
  return rows.map(({ kind, name, id, title }) =>
    kind === 'group' && name
      ? { kind, name, group_name: groupName(locale, { id, slug: name, name: title }) }
      : { kind, name },
  );
}

const NOT_FOUND = {
  member: 'groups:no_member',
  group: 'groups:unknown',
  either: 'spaces:no_participant',
} as const;

/** Anybody can register under a group's name, so a name that fits both is never guessed at. */
async function partyNamed({ db }: Context, written: string, wanted?: Kind): Promise<Party> {
  const name = written.replace(/^@/, '');
  const found = await db.rows<Party>(sql`
    SELECT 'member' AS kind, id AS user_id, NULL::int AS group_id FROM users WHERE ${isNamed(name)}
    UNION ALL SELECT 'group', NULL, id FROM groups WHERE slug = lower(${name}) AND id > ${STAFF}`);
  const [party, other] = found.filter(({ kind }) => kind === (wanted ?? kind));
  if (!party)
    throw new NotFound(
      NOT_FOUND[wanted ?? 'either'],
      { name, username: name, slug: name },
      { field: 'name' },
    );
  if (other) throw new Conflict('spaces:member_or_group', { name }, { field: 'name' });
  return party;
}

/** Call it with the post locked. */
export async function addParticipant(
  tx: Context,
  post_id: number,
  name: string,
  wanted?: Kind,
): Promise<void> {
  if (!isStaffInBrowser(tx.actor)) throw new Forbidden('spaces:staff_add_participants');
  const { user_id, group_id } = await partyNamed(tx, name, wanted);
  const reads = user_id
    ? readsSpace({ recipients: 'party.id' })
    : covers(sql`space.reader_ids`, sql`ARRAY[${group_id}::int]`);
  const post = await tx.db.one<{ closed: boolean; reads: boolean; count: number }>(sql`
    SELECT ${isConfidential('p')} AS closed, ${reads} AS reads,
      (SELECT count(*)::int FROM post_participants WHERE post_id = p.id) AS count
    FROM posts p JOIN spaces space ON space.id = p.space_id, (SELECT ${user_id}::int AS id) party WHERE p.id = ${post_id}`);
  if (!post.closed) throw new Conflict('spaces:not_confidential');
  if (!post.reads) throw new Conflict('spaces:participant_outside', { name }, { field: 'name' });
  const added = await tx.db.run(sql`
    INSERT INTO post_participants (post_id, user_id, group_id) VALUES (${post_id}, ${user_id}, ${group_id}) ON CONFLICT DO NOTHING`);
  if (!added) return;
  if (post.count >= MOST_PARTICIPANTS)
    throw new Conflict('spaces:too_many_participants', { limit: MOST_PARTICIPANTS });
  await recordAudit(tx, 'participant.add', { post_id, user_id, group: group_id && name });
  await tx.emit('participant.added', { post_id, user_id, group_id });
}

const ofParticipant = {
  access: staffInBrowser,
  input: z.object({
    post_id: postId,
    name: participantName.describe("A username, or a group's slug."),
    kind: kind.optional().describe('Needed only where a member and a group have the same name.'),
  }),
  output: z.object({ participants: Participants }),
};

export const admitParticipant = operation({
  ...ofParticipant,
  name: 'participant_add',
  summary: 'Let a member or a group read and answer a confidential post, in a browser.',
  route: 'PUT /posts/:post_id/participants/:name',
  effect: 'idempotent',
  run: (context, { post_id, name, kind }) =>
    context.transaction(async (tx) => {
      await findVisiblePost(tx, post_id, { lock: true });
      await addParticipant(tx, post_id, name, kind);
      return { participants: await participantsOf(tx, post_id) };
    }),
});

export const removeParticipant = operation({
  ...ofParticipant,
  name: 'participant_remove',
  summary: 'Close a confidential post to one of its participants again.',
  route: 'DELETE /posts/:post_id/participants/:name',
  effect: 'delete',
  run: (context, { post_id, name, kind }) =>
    context.transaction(async (tx) => {
      await findVisiblePost(tx, post_id, { lock: true });
      const { user_id, group_id } = await partyNamed(tx, name, kind);
      const removed = await tx.db.run(sql`
        DELETE FROM post_participants WHERE post_id = ${post_id} AND (user_id = ${user_id} OR group_id = ${group_id})`);
      if (removed) await recordAudit(tx, 'participant.remove', { post_id, user_id, group: group_id && name });
      return { participants: await participantsOf(tx, post_id) };
    }),
});
