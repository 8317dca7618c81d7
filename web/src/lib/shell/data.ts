import { page } from '$app/state';
import type { Stoa } from '$backend/server/features';

export type Viewer = NonNullable<Stoa['viewer']> & { avatar_url: string | null };

/** What the root layout loads for every page. */
export interface Shell {
  site: {
    name: string;
    description: string;
    colour: string;
    logo: string | null;
    open: boolean;
    feeds: boolean;
  };
  viewer: Viewer | null;
  unread: number;
  locale: Stoa['locale'];
  direction: Stoa['direction'];
  languages: Stoa['languages'];
  origin: string;
}

export const shell = (): Shell => page.data.shell;

// These choose what a page offers. What is allowed, the operations decide.
export const isAdmin = (): boolean => shell().viewer?.role === 'admin';
export const isStaff = (): boolean => isAdmin() || shell().viewer?.role === 'moderator';
