import { followOldProfile } from '$lib/server/old-address';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) => followOldProfile(event, event.params.username);
