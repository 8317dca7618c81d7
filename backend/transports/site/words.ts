import { hash } from 'node:crypto';
import { messagesOf, NAMESPACES, OFFERED_LOCALES } from '../../platform/i18n.js';
import { catalogue } from '../../platform/languages/catalogue.js';
import type { Door } from '../http/exchange.js';

/** It changes with any message, the operator's own included. */
export const MESSAGES_VERSION = hash('sha1', JSON.stringify(catalogue), 'base64url').slice(0, 10);

/** A reading page carries no messages. Its script gets them here, once, and the browser keeps them. */
export const wordsDoor: Door = async (http, next) => {
  const [, locale = '', namespace = ''] = /^\/_words\/([^/]+)\/([^/]+)\.json$/.exec(http.path) ?? [];
  if (!OFFERED_LOCALES.includes(locale) || !NAMESPACES.includes(namespace)) return void (await next());
  http.state.label = 'asset';
  http.set(
    'cache-control',
    http.query.v === MESSAGES_VERSION ? 'public, max-age=31536000, immutable' : 'no-cache',
  );
  http.body = messagesOf(locale, namespace);
};
