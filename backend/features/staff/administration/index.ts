import { feature } from '../../../core/index.js';
import { removeLogo, showLogo, uploadLogo } from './logo.js';
import { memberRecord } from './member-record.js';
import { listPageTexts, savePage, showPage, SitePage } from './pages.js';
import { setRole } from './roles.js';
import { showSettings, updateSettings } from './settings.js';
import { showStatistics } from './statistics.js';
import { viewAsGroup } from './preview.js';

export const administration = feature({
  operations: [
    viewAsGroup,
    showSettings,
    updateSettings,
    showLogo,
    uploadLogo,
    removeLogo,
    showPage,
    listPageTexts,
    savePage,
    memberRecord,
    setRole,
    showStatistics,
  ],
  entities: [SitePage],
});
