import { looksRandom } from './values.js';

// Each pattern reads a name as lower-case words: `X-Api-Key` and `xApiKey` are both "x api key".
const SECRET_NAMES: [kind: string, pattern: RegExp][] = [
  ['password', /(?:password|passwd|pass ?phrase|passcode|\bpwd|密码|口令)s?$/],
  ['password', /^(?:(?:.* )?(?:db|smtp|mail|ftp|ssh|user|admin|auth|proxy|redis|mysql|mqtt|root) )?pass$/],
  ['private_key', /(?:private ?key|privkey|ssh key|私钥)(?: pem| data)?$/],
  ['api_key', /(?:api ?key|app ?key|密钥|秘钥)s?$/],
  [
    'api_key',
    /\b(?:access|secret|signing|encryption|licen[sc]e|auth|master|subscription|service|role|account|consumer|functions|admin|meili|openai|anthropic) ?key$/,
  ],
  ['secret', /(?:secret|secret key base)s?$/],
  ['token', /(?:token|\bjwt|\bbearer|\bpat|令牌|access tokens|api tokens)$/],
  ['authorization', /\b(?:authorization|basic auth)$/],
  ['cookie', /(?:\bcookies?|sessid|jsessionid)$/],
  ['credentials', /\bcredentials?$/],
];

// Tokens of parsers, language models and paging, and switches such as `showPassword`.
const HARMLESS =
  /\b(?:max|min|per|page|next|continuation|cancel|cancellation|sync|unexpected|invalid|eos|bos|pad|unk|sep|cls|mask|stop|start|end|special|first|last) ?token$|^(?:is|has|use|show|hide|require|requires|allow|with|include|forgot|send) |\ballow credentials$/;

// These name a secret about as often as something else, so the value decides.
const DOUBTFUL =
  /\b(?:keys?|tokens|auth|authentication|sig|signature|session|session id|sid|appid)$|\b(?:password|secret|token|api key) /;
const PUBLIC = /\b(?:(?:public|cache) keys?|(?<!session )id|address|name|url|type)$/;

const QUALIFIER =
  /(?: (?:value|string|header|prod|production|dev|test|live|old|new|hash|confirm|confirmation|base|b|\d+)){1,3}$/;

/** The kind of secret that a field of this name holds with this value, if any. */
export function secretKindOf(name: string, value: string): string | undefined {
  const words = wordsOf(name);
  if (HARMLESS.test(words)) return undefined;
  const subject = words.replace(QUALIFIER, '');
  const known = SECRET_NAMES.find(([, pattern]) => pattern.test(words) || pattern.test(subject));
  if (known) return known[0];
  if (subject === 'auth' && /^[^\s:]{1,100}:\S/.test(value)) return 'password';
  return DOUBTFUL.test(subject) && !PUBLIC.test(subject) && looksRandom(value) ? 'secret' : undefined;
}

function wordsOf(name: string): string {
  return name
    .slice(-80)
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=[A-Za-z])(?=\d)|[\s_.:[\]-]+/g, ' ')
    .trim()
    .toLowerCase();
}
