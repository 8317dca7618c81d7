import { z } from 'zod';
import { Conflict, validate, type Context } from '../../../core/index.js';
import { sql, type Database } from '../../../platform/database/index.js';
import { chainHash, HASH_FORMAT } from './chain.js';
import { classificationAfter, type Classification } from './classification.js';
import { findDocument, lookUpDocument, NO_LOCALE, type LoadedDocument } from './current.js';
import { columnsOf, digestDocument } from './digest.js';
import { DocumentRevision, DocumentText, StoredDocument, type Origin } from './entities.js';
import { replaceLinks } from './links.js';
import { documentPath, slugOf } from './paths.js';
import { chargeStorage, lockOrganization, MANUAL_ORGANIZATION_ID } from './room.js';
import { handOver, twinOf } from './twins.js';

export interface NewRevision {
  organization_id: number;
  path: string;
  /** For a document whose slug is not its path without the ending. */
  slug?: string;
  locale?: string;
  /** The whole file. */
  content: string | Uint8Array;
  /** 0 means that the document must be new. Left out, the revision goes on top of whatever is there. */
  base_version?: number;
  /** Wins over the front matter's. */
  classification?: Classification;
  note?: string | null;
  origin?: Origin;
  /** Left out, it is the actor. */
  author?: { user_id: number | null; credential_id: number | null };
  reviewer_id?: number;
  /** The caller's own rules, run under the lock before anything else. `current` is found whatever its reach. */
  check?: (current: LoadedDocument | undefined, classification: Classification) => Promise<void> | void;
}

export interface SavedRevision {
  document: LoadedDocument;
  /** False when the document already said this. */
  changed: boolean;
}

/** The only way that a document's text changes. Who may write is the caller's to check. */
export function saveRevision(outer: Context, revision: NewRevision): Promise<SavedRevision> {
  const { organization_id, locale = NO_LOCALE, base_version, origin = 'product' } = revision;
  const { path } = validate(z.object({ path: documentPath }), revision);
  const digest = digestDocument(outer.config.limits, path, revision.content);
  const { bytes } = digest.file;
  const reach = sql`document.organization_id = ${organization_id}`;

  return outer.transaction(async (context) => {
    const { db, actor } = context;
    await lockOrganization(db, organization_id);
    const current = await lookUpDocument(
      db,
      reach,
      revision.slug ? { slug: revision.slug } : { path },
      locale,
    );
    const classification =
      organization_id === MANUAL_ORGANIZATION_ID
        ? 'public'
        : classificationAfter(revision.classification ?? digest.file.classification, current?.classification);
    await revision.check?.(current, classification);

    const current_version = current?.version ?? 0;
    if (base_version !== undefined && base_version !== current_version) {
      const key = base_version === 0 ? 'documents:already_there' : 'documents:stale_base';
      throw new Conflict(
        key,
        { path: current?.slug ?? path, base_version, current_version },
        { current_version },
      );
    }
    if (current?.classification === classification && current.file.bytes.equals(bytes)) {
      return { document: current, changed: false };
    }

    const id = current?.id ?? (await findOrAddDocument(db, { ...revision, path, locale }));
    if (current) await handOver(context, id, locale);
    const twin = await twinOf(db, id, locale, bytes);
    if (!twin) await chargeStorage(context, organization_id, bytes.length);
    const hash = chainHash(HASH_FORMAT, current?.hash ?? '', bytes);
    const version = current_version + 1;
    const key = { document_id: id, locale };
    const state = { ...key, version, classification, hash, origin, title: digest.title };
    const author = revision.author ?? { user_id: actor.user?.id, credential_id: actor.bearer?.id };
    await db.orm.insert(DocumentRevision, {
      ...state,
      content: twin ? Buffer.alloc(0) : bytes,
      same_as: twin?.revision_id,
      hash_format: HASH_FORMAT,
      author_id: author.user_id,
      credential_id: author.credential_id,
      reviewer_id: revision.reviewer_id,
      note: revision.note || null,
    });
    const text = {
      ...state,
      ...columnsOf(digest),
      holder_id: twin?.holder_id ?? id,
      updated_at: () => 'now()',
    };
    const isAsWorded = await db.orm.existsBy(DocumentText, { ...key, wording_hash: digest.wordingHash });
    if (!current) await db.orm.insert(DocumentText, { ...text, wording_version: version });
    else
      await db.orm.update(DocumentText, key, { ...text, ...(!isAsWorded && { wording_version: version }) });
    await replaceLinks(db, { id, organization_id, locale }, digest.linkedSlugs);
    await context.emit('document.saved', { ...key, organization_id, version });
    return { document: await findDocument(db, reach, { id }, locale), changed: true };
  });
}

async function findOrAddDocument(db: Database, revision: NewRevision): Promise<number> {
  const { organization_id, path, slug = slugOf(path), locale } = revision;
  const known = await db.orm.findBy(StoredDocument, [
    { organization_id, path },
    { organization_id, slug },
  ]);
  const translated = known.find((document) => document.path === path) ?? known[0];
  const added = { organization_id, path, slug, source_locale: locale };
  return (translated ?? (await db.orm.save(StoredDocument, added))).id;
}
