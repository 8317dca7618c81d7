import { unescape } from 'node:querystring';
import { In, IsNull } from 'typeorm';
import { OperationError, type Context } from '../../../core/index.js';
import { only, messageOf } from '../../../platform/operator-error.js';
import { reviseUses, storeAttachment, type Attachment } from '../../forum/attachments/index.js';
import { changeComment, Comment } from '../../forum/comments/index.js';
import { changePost, isHidden, lockPosts, Post } from '../../forum/posts/index.js';
import { aFewAtOnce, download } from '../download.js';
import { AS_HISTORY, inTurn } from './ledger.js';
import { CODE_SPAN, replaceInProse } from './markup/markdown.js';
import type { PlannedThread } from './plan.js';
import type { Message, Place } from './records.js';

const ADDRESS = new RegExp(
  String.raw`${CODE_SPAN}|(?<lead>(?<picture>!\[[^\]\n]{0,500}\]\(<?|<img\s[^<>]{0,500}?src=["']?)|\]\(<?|\]: *|(?:src|href)=["']?)?` +
    String.raw`(?<address>https?://(?:[^\s<>"'()]|\([^\s<>"'()]*\))*[^\s<>"'().,;:!?])`,
  'gi',
);
// Where GitHub, Discourse, Jira and Bugzilla keep what was uploaded.
const UPLOAD =
  /\/user-attachments\/|user-images\.githubusercontent\.com\/|\/\/[^/]+\/[^/]+\/[^/]+\/(?:assets|files)\/\d+\/|\/uploads\/(?:short-url|[^/]+\/(?:original|optimized))\/|\/original\/\dX\/|\/secure\/attachment\/|\/attachment\/content\/|\/attachment\.cgi\?/;

type Note = (place: Place, message: Message) => void;

/** Copies the pictures and uploads that these threads' imported texts name. Returns how many came. */
export async function fetchFiles(context: Context, threads: PlannedThread[], note: Note): Promise<number> {
  const untouched = { edited_at: IsNull(), deleted_at: IsNull() };
  const waiting = threads.filter(({ id, withheld }) => id && !withheld);
  let fetched = 0;
  await aFewAtOnce(waiting, async ({ id, post, comments, listedComments, place }) => {
    const ids = comments.flatMap(({ key }) => listedComments.get(key)?.comment_id ?? []);
    const texts = [
      ...(post ? await context.db.orm.findBy(Post, { id, ...untouched }) : []),
      ...(await context.db.orm.findBy(Comment, { id: In(ids), ...untouched })),
    ];
    for (const text of texts.filter((each) => !isHidden(each))) {
      const count = await fetchFilesOf(context, text, (message) => note(place, message));
      fetched += count;
    }
  });
  return fetched;
}

async function fetchFilesOf(
  context: Context,
  text: Post | Comment,
  note: (message: Message) => void,
): Promise<number> {
  const wanted = new Set<string>();
  replaceInProse(text.body, ADDRESS, (found, { address, picture }) => {
    if (address && (picture ?? UPLOAD.test(address))) wanted.add(address);
    return found;
  });
  const copies = new Map<string, Attachment>();
  for (const address of wanted) {
    const copy = await copyOf(context, address, text.author_id);
    if (typeof copy === 'string') note({ key: 'file_failed', values: { address, reason: copy } });
    else copies.set(address, copy);
  }
  if (copies.size === 0) return 0;

  const body = replaceInProse(text.body, ADDRESS, (found, { address = '', lead }) => {
    const copy = copies.get(address);
    return !copy ? found : lead ? lead + new URL(copy.url).pathname : copy.markdown;
  });
  return inTurn(context, async (tx) => {
    const place =
      'post_id' in text
        ? { post_id: text.post_id, comment_id: text.id }
        : { post_id: text.id, comment_id: null };
    const [entity, change] = place.comment_id ? [Comment, changeComment] : [Post, changePost];
    // Its author may have edited it meanwhile. The copies are then swept away with other unused files.
    await lockPosts(tx, [place.post_id]);
    if (!(await tx.db.orm.existsBy<Post | Comment>(entity, { id: text.id, version: text.version }))) return 0;
    await change(tx, text, { body }, AS_HISTORY);
    await reviseUses(tx, place);
    return copies.size;
  });
}

/** The copy, or why there is none. */
async function copyOf(context: Context, address: string, owner: number | null): Promise<Attachment | string> {
  const file = await download(context, address.replaceAll('&amp;', '&'));
  if (typeof file === 'string') return file.replace('_', ' ');
  // A site that wants its reader signed in answers with its form.
  if (file.type === 'text/html') return file.type;
  const name = unescape(new URL(address).pathname.split('/').at(-1) ?? '').slice(-200);
  return storeAttachment(context, file.content, name, owner).catch(only(OperationError, messageOf));
}
