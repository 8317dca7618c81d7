// Values that a machine made up. Nothing in one tells a key from an id, so its place has to.
import type { Secret } from './secret.js';

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const EVEN_GROUPS = /^[A-Za-z\d]{4}(?:-[A-Za-z\d]{4}){3,15}$|^[A-Za-z\d]{5}(?:-[A-Za-z\d]{5}){3,15}$/;

const countOf = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;

/** Whether letters and digits follow each other as no name, version or date has them. */
function isJumbled(run: string): boolean {
  const switches = countOf(/[a-z](?=\d)|\d(?=[a-z])/gi, run);
  if (/^[\da-f]+$/i.test(run)) return switches >= 2;
  if (countOf(/[a-z]/gi, run) < 4) return false;
  if (!/[a-z]/.test(run) || !/[A-Z]/.test(run)) return switches >= (run.length >= 16 ? 3 : 5);
  // Words have vowels, and few consonants in a row.
  const words = (run.match(/[A-Z]?[a-z]{3,}|[A-Z][aeiou]|[AEIOU][fnprst]/g) ?? []).filter(
    (word) => /[aeiouy]/i.test(word) && !/[^aeiouy]{6}|q[^ul]/i.test(word),
  );
  const inWords = words.join('').length / run.length;
  const changes = switches + countOf(/[a-z][A-Z]/g, run);
  return run.length >= 20
    ? inWords < 0.5 || (inWords < (switches > 0 ? 0.75 : 0.6) && changes * 4 >= run.length)
    : (inWords < 0.5 && changes >= 4) || (inWords < 0.7 && switches >= 4);
}

export function looksGenerated(value: string): boolean {
  if (value.length < 12) return false;
  if (UUID.test(value)) return true;
  if (EVEN_GROUPS.test(value) && countOf(/[a-z]\d|\d[a-z]/gi, value) >= 3) return true;
  const plain = value.replace(/%[\dA-F]{2}/gi, '-');
  if ((plain.match(/[a-z\d]{12,}/gi) ?? []).some(isJumbled)) return true;
  // A key's own dashes and underscores may cut it into short runs. Those of a model's name part its words.
  return plain.length >= 20 && countOf(/[a-z][A-Z]/g, plain) >= 2 && isJumbled(plain);
}

const PUBLIC_NAMES = [
  // Pages and downloads of sites where all is public. Their query strings are not covered.
  /https:\/\/(?:www\.)?(?:github\.com|raw\.githubusercontent\.com|huggingface\.co|hf-mirror\.com|modelscope\.cn|civitai\.com|replicate\.com|arxiv\.org|(?:docs\.|community\.)?n8n\.io|flows\.nodered\.org)\/[^\s"'`<>?)]*/,
  // Commits, digests and checksums, a model's version, and a wallet's address.
  /\b(?:commit|sha\d{1,3}|md5)[ :=-]{1,2}[\da-f]{7,128}\b/,
  /(?<![\w/.-])[\w.-]{1,60}\/[\w.-]{1,80}(?::[\d.]{1,12})?[:@][\da-f]{40,64}\b/,
  /\b0x[\dA-Fa-f]{40}\b/,
  // An embedded picture or document.
  /(?:;base64,|\b(?:iVBORw0KGgo|R0lGOD|UklGR|JVBERi0)|\/9j\/4)[\w+/]+/,
];
const PIECE = new RegExp(
  String.raw`(?:${PUBLIC_NAMES.map(({ source }) => source).join('|')})|(?<address>:\/\/[^\s"'\x60<>?#]+)|(?<word>[\w+/~%.-]+(?:={1,2}(?![\w=]))?)`,
  'g',
);
const FILE_NAME =
  /\.(?:safetensors|sft|ckpt|pth?|gguf|onnx|bin|engine|png|jpe?g|webp|gif|svg|mp[34]|mov|webm|wav|flac|glb|pdf)$/i;
const SEGMENT = /[\w+~%-]+(?:={1,2}$)?/g;
const BASE64 = /^(?!.*(?:^|\/)[a-z]{3,}\d?\/)[A-Za-z\d+/]{24,}={0,2}$/;

/** Every value in a text that looks generated, but for the names that are known to be public. */
export function* generatedValues(text: string): Generator<Secret> {
  for (const { groups: { address, word } = {}, index } of text.matchAll(PIECE)) {
    const piece = address ?? word;
    if (!piece || (word && FILE_NAME.test(word))) continue;
    const isOne = word && word.length < 4096 && BASE64.test(word) && looksGenerated(word);
    for (const { 0: value, index: at } of piece.matchAll(isOne ? /.+/g : SEGMENT)) {
      if (looksGenerated(value))
        yield { kind: 'generated', start: index + at, end: index + at + value.length };
    }
  }
}

const IN_ADDRESS =
  /(?:[?&](?:amp;)?(?:key|ak|sk|tk|code|auth|sign?|appid|appcode|hapikey)=([\w+/~%.-]{12,512}={0,2})|\/(?:key|apikey|token)\/([\w-]{12,512}={0,2}))/dgi;

/** In free text most generated values are ids. Those that an address calls its key or code are not. */
export function* keysInAddresses(text: string): Generator<Secret> {
  for (const { indices } of text.matchAll(IN_ADDRESS)) {
    const [start, end] = indices?.[1] ?? indices?.[2] ?? [0, 0];
    if (looksGenerated(text.slice(start, end))) yield { kind: 'api_key', start, end };
  }
}
