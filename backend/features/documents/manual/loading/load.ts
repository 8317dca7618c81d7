import type { Edition } from '../editions.js';

/** The site that an import comes from. */
export interface Importer {
  key: string;
  /** Every site that it is taken for: its own earlier imports, and those that an export holds. */
  kin: Set<string>;
}

export interface Load {
  /** The name under which the ledger knows these files. */
  folder: string;
  edition: Pick<Edition, 'prefix' | 'manual' | 'is_current'>;
  /**
   * `start` touches only what the folder itself last wrote. `import` also replaces what a start wrote, but nothing of
   * another site's. `force` and `generated` replace anything.
   */
  mode: 'start' | 'import' | 'force' | 'generated';
  site?: Importer;
  /** They are Stoa's own pages. */
  builtIn?: true;
}

/** The ledger keeps a folder's files apart for each manual and release that they went into. */
export const loadInto = (folder: string, edition: Load['edition']): Pick<Load, 'folder' | 'edition'> => ({
  folder: edition.prefix ? `${folder}#${edition.prefix}` : folder,
  edition,
});

type Brought = { brought_by: string | null } | undefined;

/** Of a page, a section or a picture. */
export const isAnotherSites = ({ mode, site }: Load, stored: Brought): boolean =>
  mode === 'import' && !!stored?.brought_by && !site?.kin.has(stored.brought_by);

export const ownerAfter = ({ site }: Load, stored: Brought): string | null =>
  !site || site.kin.has(stored?.brought_by ?? '') ? (stored?.brought_by ?? null) : site.key;
