import type { Context } from '../../../../core/index.js';
import { BUILT_IN_SECTION } from '../placement.js';
import { loadSections } from '../sections.js';
import type { Finding } from './finding.js';
import { hashOf, ledgerOf, recordFile } from './ledger.js';
import { loadPages, type FileToLoad } from './load-pages.js';
import type { Load } from './load.js';
import { MANIFEST, type Manifest } from './manifest.js';

export async function loadManifestAndPages(
  context: Context,
  load: Load,
  manifest: Manifest,
  files: FileToLoad[],
): Promise<Pick<Finding, 'outcome'> & { findings: Finding[] }> {
  const { db } = context;
  const prefix = load.builtIn ? `${BUILT_IN_SECTION}/` : '';
  const sections = manifest.sections.map(({ key, title, position }, index) => ({
    key: prefix + key,
    title,
    position: position ?? (key.includes('/') ? undefined : index + 1),
  }));
  const file = {
    name: MANIFEST,
    hash: hashOf(JSON.stringify(manifest.pages.length > 0 ? [sections, manifest.pages] : sections)),
  };
  const known = (await ledgerOf(db, load.folder)).get(MANIFEST);
  // A start must not undo the titles and order that an import has brought since.
  const isRoutine = load.mode === 'start' && (known?.hash ?? hashOf('[]')) === file.hash;
  if (!isRoutine) await loadSections(db, load, sections);

  const findings = await loadPages(context, load, files, manifest, isRoutine);
  if (!isRoutine) await recordFile(db, load.folder, file, { id: null, version: 0 });
  return { outcome: !known ? 'created' : known.hash === file.hash ? 'unchanged' : 'updated', findings };
}
