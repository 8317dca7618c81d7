// What mail programs put around a quotation. Each test takes one line, of bounded length, without markup.
import EmailReplyParser from 'email-reply-parser';

const ADDRESS = /[^\s<>@]@[^\s<>@]+\.\w/;
const WROTE =
  /(?:wrote|writes|schrieb.*|写道|寫道|書きました|書き込みました|のメール|のメッセージ|님이 작성|пишет|писал\(а\)|написал\(а\))\s?[:：]$/;
const DATE = /\d[:：]\d\d|\d{1,4}[./年-]\d{1,2}[./月-]\d|\b20\d\d\b/;

const FROM = /^(?:from|von|de|da|van|od|från|fra|от|发件人|寄件者|寄件人|差出人|送信者|送信元|보낸 ?사람)$/i;
const SENT =
  /^(?:sent|sent time|gesendet|envoyé|enviado(?: el)?|inviato|verzonden|发送时间|寄件日期|送信日時|보낸 ?날짜)$/i;
const ORIGINAL =
  /^[-—_= ]*(?:original(?: (?:message|mail|e-?mail))?|replied message|(?:ursprüngliche |original-?)nachricht|(?:回复的)?原始?邮件|原始郵件|元のメッセージ|オリジナルメッセージ)[-—_= ]*$/i;
const FORWARDED = /forward|weitergeleitet|转发|轉寄|転送|transféré|reenviado/i;

const DEVICE = String.raw`(?:iPhone|iPad|Android|Galaxy|Samsung|Huawei|BlackBerry|Xperia|Outlook|Mail|Yahoo Mail|Proton Mail|(?:smart|mobile )?phone)`;
const MODEL = String.raw`(?:[ -](?:${DEVICE}|for|für|iOS|Windows|device|Gerät|\w?\d+))*`;
const SENT_FROM = new RegExp(
  `^(?:${[
    `(?:Sent (?:from|with)(?: my)?|Get|Gesendet (?:von|mit)(?: meinem)?) ${DEVICE}${MODEL}`,
    `Von meinem(?:/meiner)? ${DEVICE}${MODEL} gesendet`,
    `Outlook für \\w+ (?:beziehen|herunterladen)`,
    `(?:发自|来自|获取) ?(?:我的)? ?(?:${DEVICE}${MODEL}|.{0,6}(?:手机|邮箱|邮箱大师|企业微信))`,
    `从我的.{1,12}发送`,
    `${DEVICE}${MODEL} ?(?:から送信|を入手)`,
  ].join('|')})[.。]?$`,
  'i',
);

export const hasAddress = (line: string): boolean => ADDRESS.test(line);
export const hasDate = (line: string): boolean => DATE.test(line);

/** "On Monday, Ann wrote:". The library knows a dozen languages; a date, an address and a colon stand for the others. */
export const isAttribution = (line: string): boolean =>
  /[:：]$/.test(line) &&
  (WROTE.test(line) ||
    (hasDate(line) && />\s?[:：]$/.test(line) && hasAddress(line)) ||
    new EmailReplyParser().read(`.\n\n${line}\n> .`).getVisibleText().trim() === '.');

/** The name in "Subject: …", or in a table's row. */
export const labelOf = (line: string): string | undefined =>
  /^(?:\| ?)?(\p{L}[\p{L} .-]{0,19}?) ?[:：|]/u.exec(line)?.[1]?.replace(/(?<=\p{sc=Han}) /gu, '');

export const meansFrom = (label = ''): boolean => FROM.test(label);
/** No real header has this name, so a program wrote it, and nobody pasted it. */
export const meansSent = (label = ''): boolean => SENT.test(label);

export const isRule = (line: string): boolean => /^(?:[-—_=]{3,}|\|[-:| ]*)$/.test(line);
export const saysOriginal = (line: string): boolean => ORIGINAL.test(line);
export const isDivider = (line: string): boolean =>
  isRule(line) || saysOriginal(line) || /^[-—_=]{2,}[^-—_=]{1,40}[-—_=]{2,}$/.test(line);
export const saysForwarded = (line: string): boolean =>
  line.length < 80 && FORWARDED.test(line) && /[-:：]$/.test(line);

/** "Sent from my iPhone", and not "Sent from my iPhone it fails". */
export const isAdvertisement = (line: string): boolean => SENT_FROM.test(line);
export const isPostscript = (line: string): boolean => /^(?:P\.? ?S\b|追伸|又及|附言)/i.test(line);
