// The header and the footer are worked out here, so that no page's script carries their rules.
import type { Stoa } from '$backend/server/features';
import type { Shell } from '$lib/shell/data';

type Part = Stoa['site']['parts'][number];

/** Where each part of the site begins, and the paths that belong to it. */
const SECTIONS: { name: 'board' | Part; href: string; paths: string }[] = [
  { name: 'board', href: '/', paths: '^/($|posts/|new$|my/|s/|spaces)' },
  { name: 'roadmap', href: '/roadmap', paths: '^/(roadmap|milestones|changelog)(/|$)' },
  { name: 'manual', href: '/docs', paths: '^/(docs|manual|llms\\.txt)(/|$)' },
  { name: 'knowledge', href: '/orgs', paths: '^/orgs(/|$)' },
];

const LEGAL_PAGES = ['terms', 'privacy', 'imprint'] as const;

const localPart = (address: string | null): string | null =>
  address && address.slice(new URL(address).origin.length);

const isOn = ({ site }: Stoa, name: 'board' | Part): boolean => name === 'board' || site.parts.includes(name);

/** Staff can still open a part that is switched off: the manual is their guide too. Posts still link to their milestones. */
export function isSwitchedOff(bridge: Stoa, path: string): boolean {
  if ((bridge.viewer?.role ?? 'member') !== 'member' || path.startsWith('/milestones/')) return false;
  return SECTIONS.some(({ name, paths }) => !isOn(bridge, name) && new RegExp(paths).test(path));
}

const oneEach = <Link extends { href: string }>(links: Link[]): Link[] => [
  ...new Map(links.map((link) => [link.href, link])).values(),
];

export function frameOf(bridge: Stoa): Shell['site'] {
  const { site, viewer, translate } = bridge;
  const own = (links: typeof site.header_links): Shell['site']['footer'] =>
    links.map(({ label, url }) => ({ href: url, label }));
  const sections = SECTIONS.filter(({ name }) => isOn(bridge, name) && (viewer || name !== 'knowledge'));
  const legal = LEGAL_PAGES.filter((name) => site.pages.includes(name));
  const logo = localPart(site.logo_url ?? site.dark_logo_url);
  return {
    name: site.name,
    description: site.description,
    colour: site.accent,
    logo,
    darkLogo: localPart(site.dark_logo_url),
    icon: localPart(site.icon_url) ?? logo ?? '/favicon.svg',
    open: site.registration === 'open',
    feeds: !site.members_only,
    publicMcp: site.public_mcp,
    parts: site.parts,
    agreements: legal.filter((name) => name !== 'imprint'),
    header: oneEach([
      ...sections.map(({ name, href, paths }) => ({ href, paths, label: translate(`site:nav.${name}`) })),
      ...own(site.header_links),
    ]),
    footer: oneEach([
      ...own(site.footer_links),
      ...legal.map((name) => ({ href: `/${name}`, label: translate(`site:page.${name}`) })),
      ...(site.members_only ? [] : [{ href: '/feed.xml', label: translate('site:footer.feed') }]),
      { href: '/api/v1/openapi.json', label: 'API' },
    ]),
  };
}
