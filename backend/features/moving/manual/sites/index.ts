import type { Disk } from '../disk.js';
import { MANIFEST } from '../../../documents/manual/index.js';
import { docusaurusAt, docusaurusPages, showsDocusaurus } from './docusaurus.js';
import { mkdocsAt } from './mkdocs.js';
import type { Site } from './site.js';
import { vitepressAt } from './vitepress.js';

/** Looks for a generator's settings in the folder, just below it, and above it as far as the root. */
export function findSite(disk: Disk): Site {
  const above = disk.top
    ? disk.top.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'))
    : [];
  const served = ['static', 'public', ''].flatMap((name) =>
    ['', ...above].map((home) => disk.name(home, name)),
  );
  const plain: Site = { generator: undefined, home: '', pages: '', served, notes: [] };
  if (disk.has(MANIFEST)) return plain;

  for (const home of ['', ...above, 'docs', 'website'].filter((name) => disk.has(name, 'folder'))) {
    const site = mkdocsAt(disk, home) ?? vitepressAt(disk, home) ?? docusaurusAt(disk, home);
    if (!site) continue;
    // The folder that was named holds the pages, also when it is a translation's or a version's.
    if (site.pages !== '' && !above.includes(home)) return site;
    return {
      ...site,
      ...(site.pages !== '' && site.generator === 'Docusaurus' && docusaurusPages(disk, home, '')),
      pages: '',
      translations: [],
    };
  }
  return showsDocusaurus(disk.filesUnder('')) ? { ...docusaurusPages(disk, disk.top, ''), served } : plain;
}
