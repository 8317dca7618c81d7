// The old site's people, whether or not they wrote. Each waits, unmailed, for whoever proves their address.
import { Entity, In, PrimaryColumn } from 'typeorm';
import { on, OperationError, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { portions } from '../../../platform/lists.js';
import { only, messageOf } from '../../../platform/operator-error.js';
import { offerPicture } from '../../forum/profiles/index.js';
import { absorbUnclaimed, findUnclaimed, offerName, User } from '../../people/accounts/index.js';
import { aFewAtOnce, download } from '../download.js';
import { inTurn } from './ledger.js';
import { accountsFor, ImportedPerson, type Cast } from './people.js';
import type { Message, Person } from './records.js';

// Few enough that the readers of a site on the embedded database hardly wait for them.
const AT_ONCE = 20;

/** The old account of a member who was deleted here. */
@Entity('departed_people')
export class DepartedPerson {
  @PrimaryColumn('text') issuer!: string;
  @PrimaryColumn('text') subject!: string;
}

export const noteDeparture = on('user.deleting', async ({ db }, { user_id }) => {
  await db.run(sql`
    INSERT INTO departed_people SELECT issuer, subject FROM imported_people
    WHERE user_id = ${user_id} AND subject IS NOT NULL ON CONFLICT DO NOTHING`);
});

export interface ForeignMember extends Person {
  account: NonNullable<Person['account']>;
  full_name: string | undefined;
  /** Null if they are not to claim the account. Left out if the old site does not tell. */
  address: string | null | undefined;
  picture_url: string | undefined;
  created_at: Date | undefined;
  /** An `until` of null means for good. */
  suspension: { until: Date | null } | undefined;
}

/** Returns a note on each picture that did not come. */
export async function bringMembers(
  context: Context,
  cast: Cast,
  members: ForeignMember[],
): Promise<Message[]> {
  const notes: Message[] = [];
  for (const some of portions(members, AT_ONCE)) {
    const waiting = await inTurn(context, (tx) => enrol(tx, cast, some));
    await aFewAtOnce(waiting, async ([user, { full_name, picture_url }]) => {
      if (!user.display_name) await offerName(context, user.id, full_name);
      const reason = picture_url && !user.avatar_key && (await copyPicture(context, user.id, picture_url));
      if (reason) notes.push({ key: 'picture_failed', values: { reason } });
    });
  }
  return notes;
}

/** Returns the accounts that are still unclaimed. A claimed one is its owner's to change. */
async function enrol(tx: Context, cast: Cast, all: ForeignMember[]): Promise<[User, ForeignMember][]> {
  const { orm } = tx.db;
  const departed = await orm.findBy(
    DepartedPerson,
    all.map(({ account }) => account),
  );
  const members = all.filter(({ account }) => !departed.some(({ subject }) => subject === account.subject));
  const idOf = await accountsFor(
    tx,
    cast,
    members.map((person) => ({ person, created_at: person.created_at, isNew: true })),
  );
  const users = await orm.findBy(User, {
    id: In(members.flatMap((each) => idOf(each) ?? [])),
    kind: 'imported',
  });
  const waiting: [User, ForeignMember][] = [];
  for (const member of members) {
    const user = users.find(({ id }) => id === idOf(member));
    if (!user) continue;
    if (member.suspension && !user.suspended_at)
      await orm.update(User, user.id, { suspended_at: new Date(), suspended_until: member.suspension.until });
    if (member.address !== undefined && member.address !== user.unclaimed_email)
      await giveAddress(tx, user, member);
    if (await orm.existsBy(User, { id: user.id })) waiting.push([user, member]);
  }
  return waiting;
}

async function giveAddress(
  tx: Context,
  user: User,
  { address = null, account }: ForeignMember,
): Promise<void> {
  const { orm } = tx.db;
  const holder = await findUnclaimed(tx, address);
  if (holder && holder.id !== user.id) {
    // Within one forum the address has passed to somebody else. From elsewhere, it is the same person.
    if (await orm.existsBy(ImportedPerson, { user_id: holder.id, issuer: account.issuer }))
      await orm.update(User, holder.id, { unclaimed_email: null });
    else if (holder.suspended) return;
    else await absorbUnclaimed(tx, user.id, address);
  }
  await orm.update(User, user.id, { unclaimed_email: address });
  const owner = await tx.db.first<{ id: number }>(
    sql`SELECT id FROM users WHERE lower(email) = lower(${address}) AND email_verified_at IS NOT NULL`,
  );
  if (owner) await absorbUnclaimed(tx, owner.id, address);
}

/** Returns why it did not come. */
async function copyPicture(context: Context, userId: number, url: string): Promise<string | undefined> {
  const file = await download(context, url);
  if (typeof file === 'string') return file.replace('_', ' ');
  return offerPicture(context, userId, file.content).then(() => undefined, only(OperationError, messageOf));
}
