import { feature } from '../../../core/index.js';
import { siteInfo } from './info.js';
import { ProxySighting } from './proxy.js';
import { SiteSettings } from './site-settings.js';

export { presentSite, SiteInfo } from './info.js';
export { noteProxy, PROXY_FAULTS, proxyFaults } from './proxy.js';
export { REGISTRATION_MODES, SiteSettings, siteSettings } from './site-settings.js';

export const settings = feature({ operations: [siteInfo], entities: [SiteSettings, ProxySighting] });
