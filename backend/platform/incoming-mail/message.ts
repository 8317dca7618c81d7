import PostalMime, { addressParser, type Attachment } from 'postal-mime';

export interface MailFile {
  name: string;
  type: string;
  bytes: Buffer;
  /** What the HTML calls it after `cid:`. */
  id?: string;
}

export interface Message {
  /** Null unless the mail names exactly one. Addresses are in lower case. */
  from: { address: string; name: string } | null;
  /** Those that it was delivered to, and then those that it names. */
  recipients: string[];
  subject: string;
  id: string | null;
  /** The ids of the mails that it answers. */
  references: string[];
  text: string;
  html: string;
  files: MailFile[];
  /** The topmost first. */
  headers: (name: string) => string[];
}

const RECIPIENT_HEADERS = ['x-original-to', 'delivered-to', 'envelope-to', 'to', 'cc'];
const SIGNATURE_TYPE = /^application\/(?:x-)?(?:pkcs7|pgp)-signature$/;
const MESSAGE_ID = /<[!-;=?-~]{3,250}>/g;

const addressesIn = (values: string[]): { address: string; name: string }[] =>
  values
    .flatMap((value) => addressParser(value, { flatten: true }))
    .flatMap(({ address, name }) =>
      address && /^[^\s@]{1,64}@[^\s@]{1,189}$/.test(address) ? { address: address.toLowerCase(), name } : [],
    );

/** `clean` is applied to every text in it. Throws if the mail cannot be parsed. */
export async function readMessage(raw: Buffer, clean = (text: string): string => text): Promise<Message> {
  const mail = await PostalMime.parse(raw, { forceRfc822Attachments: true });
  const storable = (text = ''): string => clean(text.replaceAll('\0', '').toWellFormed());
  const headers = (name: string): string[] =>
    mail.headers.flatMap(({ key, value }) => (key === name ? value.replaceAll('\0', '') : []));
  const fileOf = ({ filename, mimeType: type, content, contentId }: Attachment): MailFile => {
    const bytes = Buffer.from(content as ArrayBuffer);
    return {
      name: storable(filename ?? (type === 'message/rfc822' ? 'message.eml' : ''))
        .slice(-200)
        .toWellFormed(),
      type,
      bytes: /^(?:text|message)\//.test(type)
        ? Buffer.from(clean(bytes.toString('latin1')), 'latin1')
        : bytes,
      id: contentId?.replace(/^<|>$/g, ''),
    };
  };
  const [from, another] = addressesIn(headers('from'));
  return {
    from: from && !another ? { address: storable(from.address), name: storable(from.name) } : null,
    recipients: addressesIn(RECIPIENT_HEADERS.flatMap(headers)).map(({ address }) => address),
    subject: storable(mail.subject).replace(/\s+/g, ' ').trim(),
    id: mail.messageId?.match(MESSAGE_ID)?.[0] ?? null,
    references: `${mail.references ?? ''} ${mail.inReplyTo ?? ''}`.match(MESSAGE_ID) ?? [],
    text: storable(mail.text),
    html: storable(mail.html),
    files: mail.attachments.filter(({ mimeType }) => !SIGNATURE_TYPE.test(mimeType)).map(fileOf),
    headers,
  };
}
