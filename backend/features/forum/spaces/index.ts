import { feature } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { readsSpaceId } from '../posts/index.js';
import { listSpaces, spaceDetail, spacesSeenBy } from './list.js';
import { createSpace, deleteSpace, forgetGroup, updateSpace } from './manage.js';

export { fetchSpaces, ShownSpace, spacePath } from './list.js';
export { changeSpace, makeSpace, SpaceDetails } from './manage.js';
export * from './move.js';

export const spaces = feature({
  operations: [listSpaces, spaceDetail, createSpace, updateSpace, deleteSpace],
  subscribers: [forgetGroup],
  lookups: { spacesSeenBy, readsSpaceId, spaceSlug: (id) => sql`(SELECT slug FROM spaces WHERE id = ${id})` },
});
