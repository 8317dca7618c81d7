import type { IconName } from './icons';

export type Tone = 'gray' | 'red' | 'amber' | 'green' | 'blue' | 'purple' | 'teal' | 'accent';

export interface Link {
  href: string;
  label: string;
}

export interface NavItem extends Link {
  icon?: IconName;
  count?: number | string;
  /** Left out, the item whose address is nearest to the page's is the current one. */
  current?: boolean;
}

export interface Option {
  value: string | number;
  label: string;
  hint?: string;
}

export interface PageMeta {
  title: string;
  description?: string;
  /** Path and query. The default is the page's path alone. */
  canonical?: string;
  /** The path of the page's own Atom feed. */
  feed?: string;
  type?: 'website' | 'article';
  noindex?: boolean;
}
