import { page } from '$lib/host';
import type { Stoa } from '$backend/server/features';
import type { Link } from '$lib/ui/types';

export type Viewer = NonNullable<Stoa['viewer']> & { avatar_url: string | null };

/** What the root layout loads for every page. */
export interface Shell {
  site: {
    name: string;
    description: string;
    colour: string;
    logo: string | null;
    darkLogo: string | null;
    icon: string;
    parts: Stoa['site']['parts'];
    /** `paths` is a pattern for the pages that a link stands for. */
    header: (Link & { paths?: string })[];
    footer: Link[];
    /** The pages that a newcomer agrees to. */
    agreements: string[];
    open: boolean;
    feeds: boolean;
    publicMcp: boolean;
  };
  banner: { html: string; lang: string } | null;
  viewer: Viewer | null;
  unread: number;
  locale: Stoa['locale'];
  direction: Stoa['direction'];
  languages: Stoa['languages'];
  messagesVersion: string;
  origin: string;
}

export const shell = (): Shell => page.data.shell;

// These choose what a page offers. What is allowed, the operations decide.
export const isAdmin = (): boolean => shell().viewer?.role === 'admin';
export const isStaff = (): boolean => isAdmin() || shell().viewer?.role === 'moderator';

export function showLanguage(): void {
  document.documentElement.lang = shell().locale;
  document.dir = shell().direction;
}
