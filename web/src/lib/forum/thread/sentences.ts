import { wordsFor } from '$lib/forum/posts/fields';
import { t } from '$lib/i18n';
import type { Happening } from './types';

function retagging(from: string[], to: string[]): string[] {
  const lists = {
    added: to.filter((tag) => !from.includes(tag)),
    removed: from.filter((tag) => !to.includes(tag)),
  };
  return Object.entries(lists)
    .filter(([, tags]) => tags.length > 0)
    .map(([how, tags]) => t(`fields:tags.${how}`, { to: tags.join(t('fields:comma')) }));
}

/** A field's words are `fields:<field>.set` and `.cleared`. */
export function sentencesFor({ type, from, to }: Pick<Happening, 'type' | 'from' | 'to'>): string[] {
  const field = type.replace(/^\w+\./, '');
  if (field === type) return [t(`thread:did.${type}`)];
  if (field === 'visibility' && from === 'held' && to === 'shown') return [t('fields:visibility.approved')];
  if (field === 'visibility') return [t(`fields:visibility.${to === 'shown' ? 'set' : 'cleared'}`)];
  const tags = Array.isArray(from) && Array.isArray(to) ? retagging(from, to) : [];
  if (tags.length > 0) return tags;
  if (to === '')
    return [t(`fields:${field}.set`, { to: field === 'assignee' ? t('site:former_member') : '…' })];
  if (field === 'space') from = wordsFor(field, String(from));
  const isSet = to && field !== 'tags';
  const value = isSet ? wordsFor(field, String(to)) : '';
  return [t(`fields:${field}.${isSet ? 'set' : 'cleared'}`, { from: String(from ?? '…'), to: value })];
}
