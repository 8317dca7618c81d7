import { createHash } from 'node:crypto';
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import type { Envelope, Message } from '../../../platform/incoming-mail/index.js';
import { openMail } from './incoming-mail.js';
import { takeMail } from './take.js';

/** Servers add headers at each delivery, and an id alone can be reused or forged, so it is what the sender wrote that counts. */
function fingerprintOf(raw: Buffer, message?: Message): Buffer {
  const hash = createHash('sha256');
  if (!message?.from) return hash.update(raw).digest();
  const { from, id, subject, text, html, files, headers } = message;
  const written = [text, html].map((part) => part.replace(/\s+/g, ' ').trim());
  const tagged = [...headers('to'), ...headers('cc')].join().match(/\+\w{32}@/g);
  return hash
    .update(
      JSON.stringify([
        from.address,
        id,
        headers('date'),
        subject,
        written,
        tagged,
        files.map(({ name }) => name),
      ]),
    )
    .digest();
}

/** When this returns, the mail is safe and will be dealt with. It gives no id for one that came before. */
export async function receiveMail(
  context: Context,
  content: AsyncIterable<Uint8Array>,
  envelope: Envelope = {},
  /** For a caller who means to deal with it first. */
  delaySeconds = 0,
): Promise<number | undefined> {
  const { key, size } = await context.files.put(content);
  const { raw, message } = await openMail(context, key, size);
  const id = await context.transaction(async (tx) => {
    const stored = await tx.db.first<{ id: number }>(sql`
      INSERT INTO incoming_mails (fingerprint, file_key, size, envelope)
      VALUES (${fingerprintOf(raw, message)}, ${key}, least(${size}::bigint, 2147483647), ${JSON.stringify(envelope)})
      ON CONFLICT DO NOTHING RETURNING id`);
    if (stored) await tx.enqueue(takeMail, stored, delaySeconds);
    return stored?.id;
  });
  if (!id) await context.files.remove(key);
  return id;
}
