import { z } from 'zod';
import {
  Invalid,
  members,
  operation,
  perApp,
  perHour,
  spend,
  text,
  type Context,
} from '../../../core/index.js';
import { translate } from '../../../platform/i18n.js';
import { warnings } from '../../people/credentials/index.js';
import { siteSettings, type FileKind } from '../../site/settings/index.js';
import { Attachment, presentAttachment, AttachmentRow } from './attachment.js';
import { downloadFormatOf, endsIn } from './download-format.js';
import { isImage, reencode } from './image.js';
import { readLog } from './log.js';
import { maskSecrets } from './mask.js';
import { blankMetadata, videoFormatOf } from './recording.js';

interface Inert extends Pick<AttachmentRow, 'filename' | 'type'> {
  bytes: Buffer;
  masked?: number;
  warnings: string[];
}

const HARMLESS_ENDING = /\.(?:log|txt|json|jsonl|md|ya?ml|toml|diff|patch|crash|ips)$/i;

export const uploadAttachment = operation({
  name: 'attachment_upload',
  summary:
    'Upload a picture, a video, a text file such as a log, a PDF, an archive, an office file or a crash dump, as the body of the request. ' +
    'Then put the `markdown` of the result into a post or comment.',
  route: 'POST /attachments',
  access: members,
  effect: 'create',
  upload: (limits) => limits.attachment_bytes,
  input: z.object({
    filename: text(255).default(''),
    no_secrets: z
      .boolean()
      .default(false)
      .describe('Its author says that what looks like a secret in this text is none, so it is not masked.'),
  }),
  output: Attachment.extend({
    masked: z.int().describe('How many secrets in a text were replaced.'),
    warnings,
  }),
  async run(context, input) {
    const { files, actor, config } = context;
    await spend(context, [perHour(`attachments:${actor.user.id}`, config.rates.attachments_per_hour)]);
    const inert = await files.spool(context.upload, (read) =>
      inTurn(context)(async () => makeInert(context, await read(), nameOf(input.filename), input.no_secrets)),
    );
    return {
      ...(await keep(context, inert, actor.user.id)),
      masked: inert.masked ?? 0,
      warnings: inert.warnings,
    };
  },
});

/** For a file that a command brings. */
export async function storeAttachment(
  context: Context,
  original: Buffer,
  name: string,
  ownerId: number | null,
): Promise<Attachment> {
  return keep(context, await inTurn(context)(() => makeInert(context, original, nameOf(name))), ownerId);
}

async function keep(
  context: Context,
  { bytes, filename, type }: Inert,
  owner_id: number | null,
): Promise<Attachment> {
  const { key, size } = await context.files.put(bytes);
  const attachment = { id: key, owner_id, filename, type, size };
  await context.db.orm.insert(AttachmentRow, attachment);
  return presentAttachment(context, attachment);
}

// Uploads wait on disk and are opened one at a time, so that memory does not grow with their number.
export const inTurn = perApp(() => {
  let last: Promise<unknown> = Promise.resolve();
  return <Result>(work: () => Promise<Result>): Promise<Result> => {
    const turn = last.then(work);
    last = turn.then(
      () => undefined,
      () => undefined,
    );
    return turn;
  };
});

// The content decides what a file is, and its name is made to agree.
async function makeInert(
  context: Context,
  original: Buffer,
  name: string,
  no_secrets = false,
): Promise<Inert> {
  if (original.length === 0) throw new Invalid('file', 'attachments:empty');
  const stem = name.replace(/\.\w{1,5}$/, '');
  const { file_kinds } = await siteSettings(context);
  const admit = (kind: FileKind): void => {
    if (!file_kinds.includes(kind)) throw new Invalid('file', `attachments:not_taken.${kind}`);
  };
  if (isImage(original)) {
    admit('image');
    const { bytes, format } = await reencode(original, context.config.limits);
    const filename = `${stem || 'image'}.${format === 'jpeg' ? 'jpg' : format}`;
    return { bytes, filename, type: `image/${format}`, warnings: [] };
  }
  const video = videoFormatOf(original);
  if (video) {
    admit('video');
    if (original.toString('latin1', 4, 8) === 'ftyp') blankMetadata(original);
    return {
      bytes: original,
      filename: `${stem || 'recording'}.${video.ending}`,
      type: video.type,
      warnings: [],
    };
  }
  const format = await downloadFormatOf(original, name);
  if (format) {
    admit(format.kind);
    const filename = endsIn(name, format.endings) ? name : `${name || 'file'}.${format.endings[0]}`;
    return { bytes: original, filename, type: format.type, warnings: [] };
  }
  const { text: log, guessed } = await readLog(original);
  admit('text');
  const filename = HARMLESS_ENDING.test(name) ? name : `${name || 'log'}.txt`;
  const safe = await maskSecrets(context, log, { filename, no_secrets });
  const doubts = guessed
    ? [translate(context.locale, 'attachments:guessed', { filename, encoding: guessed })]
    : [];
  return {
    bytes: Buffer.from(safe.text),
    filename,
    type: 'text/plain; charset=utf-8',
    masked: safe.masked,
    warnings: [...doubts, ...safe.warnings],
  };
}

const nameOf = (path: string): string =>
  (path.split(/[\\/]/).at(-1) ?? '').replace(/[\p{Cc}\p{Bidi_Control}]/gu, '').trim();
