import type { Feature } from '../core/index.js';
import { delivery } from '../features/delivery/index.js';
import { documents } from '../features/documents/index.js';
import { forum } from '../features/forum/index.js';
import { knowledge } from '../features/knowledge/index.js';
import { moving } from '../features/moving/index.js';
import { people } from '../features/people/index.js';
import { search } from '../features/search/index.js';
import { site } from '../features/site/index.js';
import { staff } from '../features/staff/index.js';
import { reference } from '../transports/reference/index.js';
import type { SiteBridge } from '../transports/site/bridge.js';

/** Features start, and their subscribers hear an event, in the order of the rooms. */
const all = [
  ...site,
  ...people,
  ...documents,
  ...forum,
  ...delivery,
  search,
  ...knowledge,
  ...staff,
  moving,
  reference,
];

export const features: readonly Feature[] = all;

export type Operations = (typeof all)[number]['operations'][number];

/** The type of `platform.req.stoa`. */
export type Stoa = SiteBridge<Operations>;
