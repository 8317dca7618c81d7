import { In, MoreThan } from 'typeorm';
import type { Context } from '../../../core/index.js';
import { changeComments } from '../../forum/comments/index.js';
import { changePosts } from '../../forum/posts/index.js';
import { AS_HISTORY, ImportedPost, ImportedReference, inPortions, inTurn } from './ledger.js';
import { keysNamedIn, relink } from './references.js';

// Few enough that the readers of a site on the embedded database hardly wait for them.
const BATCH = 40;

type Reference = Omit<ImportedReference, 'id'>;
export type Text = Omit<Reference, 'key'> & { body: string };
type Targets = (source: string, key: string) => number | undefined;

const textId = ({ post_id, comment_id }: Omit<Reference, 'key'>): number => comment_id ?? post_id;

const referencesIn = (texts: Text[]): Reference[] =>
  texts.flatMap(({ body, source, post_id, comment_id }) =>
    keysNamedIn(body, source).map((key) => ({ source, key, post_id, comment_id })),
  );

const store = ({ db }: Context, references: Reference[]): Promise<void> =>
  inPortions(references, (some) => db.orm.insert(ImportedReference, some));

/** The posts that these texts name may come later. */
export const noteReferences = (tx: Context, texts: Text[]): Promise<void> => store(tx, referencesIn(texts));

async function targetsOf({ db }: Context, references: Reference[]): Promise<Targets> {
  const ids = new Map<string, number>();
  await inPortions([...new Set(references.map(({ key }) => key))], async (keys) => {
    const rows = await db.orm.find(ImportedPost, { where: { key: In(keys) }, order: { post_id: 'ASC' } });
    for (const { source, key, post_id } of rows) ids.set(`${source} ${key}`, post_id);
  });
  return (source, key) => ids.get(`${source} ${key}`);
}

/** The texts of posts, or of comments, by their ids, linked as far as they now can be. The rest is noted. */
export async function linkTexts(tx: Context, texts: Text[]): Promise<Map<number, string>> {
  const references = referencesIn(texts);
  const targets = await targetsOf(tx, references);
  await store(
    tx,
    references.filter(({ source, key }) => !targets(source, key)),
  );
  return new Map(
    texts.map((text) => [textId(text), relink(text.body, text.source, (key) => targets(text.source, key))]),
  );
}

/** Follows up every reference whose post is here by now, whichever run brought the one or the other. */
export async function relinkReferences(context: Context): Promise<void> {
  for (let after: number | undefined = 0; after !== undefined;) after = await relinkBatch(context, after);
}

function relinkBatch(context: Context, after: number): Promise<number | undefined> {
  return inTurn(context, async (tx) => {
    const references = await tx.db.orm.find(ImportedReference, {
      where: { id: MoreThan(after) },
      order: { id: 'ASC' },
      take: BATCH,
    });
    const targets = await targetsOf(tx, references);
    const ready = references.filter(({ source, key }) => targets(source, key));
    for (const change of [changePosts, changeComments]) {
      const some = ready.filter(({ comment_id }) => (comment_id === null) === (change === changePosts));
      const relinked = ({ id, body }: { id: number; body: string }): { body: string } => {
        const own = some.filter((reference) => textId(reference) === id);
        const source = own[0]?.source ?? '';
        const isOwn = (key: string): boolean => own.some((reference) => reference.key === key);
        return { body: relink(body, source, (key) => (isOwn(key) ? targets(source, key) : undefined)) };
      };
      await change(tx, some.map(textId), relinked, AS_HISTORY);
    }
    await tx.db.orm.delete(ImportedReference, { id: In(ready.map(({ id }) => id)) });
    return references.at(-1)?.id;
  });
}
