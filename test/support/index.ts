import { afterAll, beforeAll, inject, onTestFinished } from 'vitest';
import { OwnSite, Site, unique, type SiteOptions } from './site.js';

export { connectAgent, type Agent } from './agent.js';
export { Person } from './person.js';
export { missing, onPath, postgresServer, program, root, sharedData } from './programs.js';
export { freePort, runStoa, SETUP_CODE, spawnStoa } from './server.js';
export { OwnSite, Site, unique };

/** The site that most tests share, at the same time: make your own members, and find your posts by a `unique` tag. */
export const sharedSite = () => new Site(inject('sharedSite'));

/** A site for one file or `describe`, where a test needs its own settings, or changes the whole site. */
export function ownSite(options: SiteOptions | (() => SiteOptions | Promise<SiteOptions>) = {}) {
  const site = new OwnSite({});
  beforeAll(async () => {
    await site.create({
      template: inject('template'),
      ...(typeof options === 'function' ? await options() : options),
    });
  });
  afterAll(() => site.remove());
  return site;
}

/** A site for the running test alone. */
export function startSite(options: SiteOptions = {}) {
  const site = new OwnSite({});
  onTestFinished(() => site.remove(), 60_000);
  return site.create({ template: inject('template'), ...options });
}

export const aBug = (fields = {}) => ({
  kind: 'bug',
  title: `Export fails ${unique()}`,
  body: 'It stops at once.',
  ...fields,
});

export const times = <T>(count: number, make: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));
