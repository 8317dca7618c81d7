import {
  callOperation,
  inputOf,
  isRecord,
  toOperationError,
  withoutNull,
  type ActorUser,
  type AnyOperation,
  type App,
  type ArgumentsOf,
  type Caller,
  type OperationError,
  type OutputOf,
} from '../../core/index.js';
import { mergeTexts } from '../../features/documents/store/index.js';
import type { SiteInfo } from '../../features/site/settings/index.js';
import {
  directionOf,
  messagesOf,
  nameOf,
  OFFERED_LOCALES,
  translate,
  type Locale,
  type MessageParams,
} from '../../platform/i18n.js';
import { setCookie, type Exchange } from '../http/exchange.js';
import { operationsByName } from './calls.js';
import { MESSAGES_VERSION } from './words.js';

type Named<Operations, Name> = Extract<Operations, { name: Name }>;

/**
 * `Given`, if it has all that `Wanted` requires and nothing that it does not name, spread in or not.
 * The text of a field or an address may stand for any value, or be missing: the operation reads and checks it.
 */
export type Fitting<Given, Wanted> = {
  [Name in keyof Given]: Name extends keyof Wanted
    ? string extends Given[Name]
      ? Given[Name]
      : string[] extends Given[Name]
        ? Given[Name]
        : Wanted[Name] | undefined
    : never;
} & {
  [Name in Exclude<keyof Wanted, keyof Given> as undefined extends Wanted[Name] ? never : Name]: Wanted[Name];
};

/** What a page is handed, as `platform.req.stoa`, in place of HTTP calls to its own server. */
export interface SiteBridge<Operations extends AnyOperation = AnyOperation> {
  /** It throws an OperationError. */
  call<Name extends Operations['name'], Given extends Fitting<Given, ArgumentsOf<Named<Operations, Name>>>>(
    name: Name,
    input: Given,
    upload?: AsyncIterable<Uint8Array>,
  ): Promise<OutputOf<Named<Operations, Name>>>;
  /** The fixed values that an argument takes, for a form to offer. */
  choices<Name extends Operations['name']>(
    name: Name,
    argument: keyof ArgumentsOf<Named<Operations, Name>> & string,
  ): string[];
  mergeTexts: typeof mergeTexts;
  site: SiteInfo;
  viewer: ActorUser | null;
  /** A visitor of a members-only site. */
  shutOut: boolean;
  locale: Locale;
  direction: 'ltr' | 'rtl';
  /** Those that the site offers, each by its own name. */
  languages: { code: Locale; name: string }[];
  /** A namespace of the catalogue, in the page's language. */
  messages(namespace: string): Record<string, string>;
  messagesVersion: string;
  translate(key: string, params?: MessageParams): string;
  /** The absolute address of a path on this site. */
  url(path: string): string;
  requestId: string;
  cookie(name: string): string | undefined;
  /** For a choice of the reader's. Null removes it. */
  setCookie(name: string, value: string | null): void;
  /** The request's budget is spent, or the database is away. Every call fails with this, and the page says so. */
  refusal?: OperationError;
}

const languages = OFFERED_LOCALES.map((code) => ({ code, name: nameOf(code) }));
const directions = new Map(OFFERED_LOCALES.map((code) => [code, directionOf(code)]));

export function createBridge(
  app: App,
  http: Exchange,
  caller: Caller,
  site: SiteInfo,
  refusal?: OperationError,
): SiteBridge {
  const { actor, locale } = caller;
  const { requestId } = http.state;
  function named(name: string): AnyOperation {
    const operation = operationsByName(app).get(name);
    if (!operation) throw new Error(`No operation is named ${name}`);
    return operation;
  }
  function choices(name: string, argument: string): string[] {
    const schema = inputOf(app, named(name)).json.properties?.[argument];
    const values = isRecord(schema) && withoutNull(schema).schema.enum;
    if (!values) throw new Error(`${argument} of ${name} has no fixed values`);
    return values.map(String);
  }
  async function call(name: string, input: unknown, upload = caller.upload): Promise<unknown> {
    try {
      if (refusal) throw refusal;
      return await callOperation(app, { ...caller, upload }, named(name), input);
    } catch (thrown) {
      throw toOperationError(thrown, app.log, requestId);
    }
  }
  return {
    call: call as SiteBridge['call'],
    choices,
    mergeTexts,
    site,
    viewer: actor.user,
    shutOut: actor.shutOut,
    locale,
    direction: directions.get(locale) ?? 'ltr',
    languages,
    messages: (namespace) => messagesOf(locale, namespace),
    messagesVersion: MESSAGES_VERSION,
    translate: (key, params) => translate(locale, key, params),
    url: app.url,
    requestId,
    cookie: (name) => http.cookies.get(name),
    setCookie: (name, value) => setCookie(app, http, name, value),
    refusal,
  };
}
