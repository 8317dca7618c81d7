import { z } from 'zod';
import type { ForeignGroup } from '../groups.js';
import type { ForeignMember } from '../members.js';
import { issuerOf } from '../readers/discourse.js';
import { flag, text } from '../readers/json-records.js';
import { allOf, pagesOf, type DiscourseClient } from './client.js';

const time = z.coerce.date().nullish().catch(undefined);
const Users = z.array(
  z.object({
    id: z.int(),
    username: z.string(),
    name: text,
    email: text,
    avatar_template: text,
    created_at: time,
    active: flag,
    approved: flag,
    staged: flag,
    post_count: z.int().nullish(),
    suspended_till: time,
    silenced_till: time,
  }),
);
type User = z.output<typeof Users>[number];

const Group = z.object({
  id: z.int(),
  name: z.string(),
  full_name: text,
  automatic: flag,
  visibility_level: z.int().nullish(),
  members_visibility_level: z.int().nullish(),
  title: text,
  flair_url: text,
});
type Group = z.output<typeof Group>;
const Groups = z.object({ groups: z.array(Group) });
const Ids = z.array(z.object({ id: z.int() }));
const Members = z.object({ members: Ids, owners: Ids.default([]) });

const PICTURE_PIXELS = '240';
const usersAt = (list: string, page: number): string =>
  `/admin/users/list/${list}.json?order=created&asc=true&show_emails=true&page=${page + 1}`;

/** Only an administrator's key may. */
export const mayListPeople = async (client: DiscourseClient): Promise<boolean> =>
  (await client.find(Users, usersAt('active', 0))) !== undefined;

/** A staged user only ever wrote by mail, so may claim the account only if `anybodyMayJoin` here. */
export async function* readMembers(
  client: DiscourseClient,
  anybodyMayJoin: boolean,
): AsyncGenerator<ForeignMember[]> {
  const suspended = await allOf((page) => client.find(Users, usersAt('suspended', page)));
  const barred = new Set(suspended.map(({ id }) => id));
  function memberOf(user: User): ForeignMember[] {
    const { id, username, email, avatar_template } = user;
    // An address that was never confirmed, or an account that was switched off, opens nothing here.
    const isAdmitted = user.staged ? anybodyMayJoin : user.active !== false && user.approved !== false;
    if (id < 1 || (user.staged && !user.post_count)) return [];
    const isAddress = z.email().safeParse(email).success && !email?.endsWith('.invalid');
    const until = [user.suspended_till, user.silenced_till].find((time) => time && time > new Date());
    const hasPicture = avatar_template && !/letter_avatar|\/letter\//.test(avatar_template);
    const picture = hasPicture && URL.parse(avatar_template.replace('{size}', PICTURE_PIXELS), client.site);
    return [
      {
        name: username,
        account: { issuer: issuerOf(client.site), subject: String(id) },
        full_name: user.name ?? undefined,
        address: isAdmitted && isAddress ? email : isAdmitted && !email ? undefined : null,
        picture_url: picture ? picture.href : undefined,
        created_at: user.created_at ?? undefined,
        suspension: until || barred.has(id) ? { until: until ?? null } : undefined,
      },
    ];
  }
  yield suspended.flatMap(memberOf);
  // Despite its name, this list has everybody.
  for await (const users of pagesOf((page) => client.get(Users, usersAt('active', page))))
    yield users.filter(({ id }) => !barred.has(id)).flatMap(memberOf);
}

export const listGroups = (client: DiscourseClient): Promise<Group[]> =>
  allOf(async (page) => (await client.find(Groups, `/groups.json?page=${page}`))?.groups);

export async function readGroup(client: DiscourseClient, group: Group): Promise<ForeignGroup> {
  const subjects = new Set<string>();
  await allOf(async (_, offset) => {
    const path = `/groups/${encodeURIComponent(group.name)}/members.json?limit=200&offset=${offset}`;
    const { members, owners } = await client.get(Members, path);
    for (const { id } of [...members, ...owners]) subjects.add(String(id));
    return members;
  });
  const isPublic = group.visibility_level === 0 && group.members_visibility_level === 0;
  return {
    key: String(group.id),
    slug: group.name,
    name: group.full_name?.trim() ? group.full_name : group.name,
    badge: isPublic && [group.title, group.flair_url].some(Boolean),
    issuer: issuerOf(client.site),
    subjects: [...subjects],
  };
}
