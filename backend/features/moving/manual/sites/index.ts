import { dirname, relative, resolve, sep } from 'node:path';
import { MANIFEST, parseManifest, RELEASES_FOLDER } from '../../../documents/manual/index.js';
import { Disk, within } from '../disk.js';
import type { Site } from './site.js';

const SETTINGS = [
  'mkdocs.yml',
  'mkdocs.yaml',
  '.vitepress',
  ...['js', 'ts', 'mjs'].map((ending) => `docusaurus.config.${ending}`),
];

/** Looks for a generator's settings in the folder, just below it, and above it as far as the root. */
export async function findSite(disk: Disk): Promise<Site> {
  const above = disk.top
    ? disk.top.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'))
    : [];
  const served = ['static', 'public', ''].flatMap((name) =>
    ['', ...above].map((home) => disk.name(home, name)),
  );
  const plain: Site = { generator: undefined, home: '', pages: '', served, notes: [] };
  if (disk.has(MANIFEST)) {
    const { releases, release = '' } = parseManifest(disk.folder, disk.text(MANIFEST));
    const others =
      releases?.map((name) => ({ name, site: { ...plain, pages: `${RELEASES_FOLDER}/${name}` } })) ?? [];
    return { ...plain, releases: [{ name: release, site: plain }, ...others] };
  }

  // Every start reads Stoa's own manual, which needs none of these.
  const { docusaurusAt, docusaurusPages, showsDocusaurus } = await import('./docusaurus.js');
  const [{ mkdocsAt }, { vitepressAt }] = [await import('./mkdocs.js'), await import('./vitepress.js')];
  const siteAt = (on: Disk, home: string): Site | undefined =>
    mkdocsAt(on, home) ?? vitepressAt(on, home) ?? docusaurusAt(on, home);

  for (const home of ['', ...above, 'docs', 'website'].filter((name) => disk.has(name, 'folder'))) {
    const site = siteAt(disk, home);
    if (!site) continue;
    // The folder that was named holds the pages, also when it is a translation's or a version's.
    if (site.pages !== '' && !above.includes(home)) return site;
    return {
      ...site,
      ...(site.pages !== '' && site.generator === 'Docusaurus' && docusaurusPages(disk, home, '')),
      ...(site.pages !== '' && { ...exclusionsOf(disk, site), rewrite: undefined }),
      pages: '',
      translations: [],
      releases: undefined,
    };
  }

  // What the settings just above the root keep private stays so, though nothing else is taken from there.
  const beyond = new Disk(disk.folder, dirname(resolve(disk.folder, disk.top)));
  const hasSettings = SETTINGS.some((name) =>
    beyond.has(`${beyond.top}/${name}`, name.startsWith('.') ? 'folder' : 'file'),
  );
  const outer = hasSettings ? siteAt(beyond, beyond.top) : undefined;
  const site = showsDocusaurus(disk.filesUnder(''))
    ? { ...docusaurusPages(disk, disk.top, ''), served }
    : plain;
  return outer && /^[./]*$/.test(outer.pages) ? { ...site, ...exclusionsOf(disk, outer) } : site;
}

/** A site's rules name its files from its pages' folder, of which the one being read may be a part. */
function exclusionsOf(disk: Disk, { pages, leavesOut, doubt }: Site): Pick<Site, 'leavesOut' | 'doubt'> {
  const lead = relative(resolve(disk.folder, pages), disk.folder).replaceAll(sep, '/');
  return { doubt, leavesOut: (path) => leavesOut?.(lead.startsWith('..') ? path : within(lead, path)) };
}
