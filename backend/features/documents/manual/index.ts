import { feature } from '../../../core/index.js';
import { documentDigests, storeEntities } from '../store/index.js';
import { docDetail } from './detail.js';
import { docEditable, docLanguages, docPreview } from './editing.js';
import { manualEntities } from './entities.js';
import { docCompare, docRevisions } from './history.js';
import { docImage } from './images.js';
import { keepSpace, managing } from './manage.js';
import { docMove } from './move.js';
import { docAddress } from './old-addresses.js';
import { docContents, docOverview } from './overview.js';
import { docMarkdown } from './plain-text.js';
import { docRemove } from './remove.js';
import { docRestore } from './restore.js';
import { settleTranslations } from './translations.js';
import { docListUntranslated } from './untranslated.js';
import { docUpsert } from './upsert.js';
import { docView } from './view.js';

export { AddressBook } from './address-book.js';
export { catalogueOf } from './contents.js';
export * from './editions.js';
export type { Titles } from './entities.js';
export * from './facts.js';
export { pagesCiting } from './citing.js';
export { findPage, titlesAt } from './find.js';
export * from './images.js';
export * from './language-tags.js';
export * from './languages.js';
export { manualToLoad, settleReleases } from './loading/destination.js';
export { exportFolder } from './loading/export.js';
export * from './loading/finding.js';
export { hashOf } from './loading/ledger.js';
export { loadManifestAndPages } from './loading/load-manifest.js';
export { loadInto, type Load } from './loading/load.js';
export { LoadedPictures } from './loading/pictures.js';
export { recogniseSite } from './loading/recognise.js';
export * from './loading/manifest.js';
export { pairFiles } from './loading/pair.js';
export * from './loading/supply.js';
export { FoldedSection, onlySection, whatFits } from './navigation.js';
export { wholeContents } from './overview.js';
export * from './page.js';
export * from './placement.js';
export { problemsOfPage, shownTextOf } from './render.js';
export { renderPage } from './render.js';
export { manualKey, releaseName } from './releases.js';
export { refuseGenerated } from './save.js';

export { docDetail };

export const manualTools = [docDetail, docListUntranslated, docRevisions, docUpsert];

export const manual = feature({
  operations: [
    ...manualTools,
    ...managing,
    docView,
    docOverview,
    docContents,
    docAddress,
    docLanguages,
    docMarkdown,
    docImage,
    docEditable,
    docPreview,
    docCompare,
    docRestore,
    docMove,
    docRemove,
  ],
  entities: [...storeEntities, ...manualEntities],
  subscribers: [settleTranslations, keepSpace],
  rereadings: [documentDigests],
});
