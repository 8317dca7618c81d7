import { feature } from '../../../core/index.js';
import { showChangelog } from './changelog.js';
import { listMilestones, showMilestone } from './list.js';
import { createMilestone, deleteMilestone, releaseMilestone, updateMilestone } from './manage.js';

export { fetchReleases, type Release } from './changelog.js';
export { fetchMilestones } from './list.js';
export { inReadableSpace, milestonePath, visibleMilestones } from './progress.js';

export const milestones = feature({
  operations: [
    listMilestones,
    showMilestone,
    showChangelog,
    createMilestone,
    updateMilestone,
    releaseMilestone,
    deleteMilestone,
  ],
});
