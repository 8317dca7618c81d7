import { t } from '$lib/i18n';
import type { PageSpace } from '$lib/server/spaces';
import { shell } from '$lib/shell/data';

export const inWords = (names: string[]): string => new Intl.ListFormat(shell().locale).format(names);

export function readersOf({ open, private: closed, reader_names }: PageSpace): string {
  if (!closed) return t(open && shell().site.feeds ? 'site:readers.everyone' : 'site:readers.members');
  return inWords([...reader_names.map((name) => name ?? t('site:readers.others')), t('site:readers.staff')]);
}
