import { randomUUID } from 'node:crypto';
import type { Person } from '../../support/index.js';

export const aSlug = (start: string) => `${start}-${randomUUID().slice(0, 8)}`;

/** A group with one member, and a space that only it reads. */
export async function aPrivateSpace(admin: Person, details = {}) {
  const [group, space] = [aSlug('testers'), aSlug('beta')];
  const insider = await admin.site.member();
  await admin.call('group_create', { slug: group, name: 'Testers' });
  await admin.call('group_member_add', { slug: group, username: insider.username });
  await admin.call('space_create', { slug: space, name: 'Beta', readers: [group], ...details });
  return { group, space, insider };
}
