import { feature } from '../../../core/index.js';
import { unusedMessages } from '../../../platform/i18n.js';
import { siteInfo } from './info.js';
import { ProxySighting } from './proxy.js';
import { SiteSettings } from './site-settings.js';

export { pagesOnShow, presentSite, servesPublicMcp, SiteInfo } from './info.js';
export { noteProxy, PROXY_FAULTS, proxyFaults } from './proxy.js';
export * from './site-settings.js';

export const settings = feature({
  operations: [siteInfo],
  entities: [SiteSettings, ProxySighting],
  start: ({ log }) => Promise.resolve(unusedMessages.forEach((fault) => log.warn(fault))),
});
