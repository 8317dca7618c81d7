import { markdownLink } from '$lib/documents/manual/addresses';
import { respond, toResponse } from '$lib/server/page';
import type { RequestHandler } from './$types';

const inline = (text: string): string => text.replace(/[\\[\]<]/g, '\\$&').replace(/\s+/g, ' ');
const destination = (address: string): string => address.replaceAll('(', '%28').replaceAll(')', '%29');

export const GET: RequestHandler = (event) =>
  respond(event, async ({ call, query, site, translate, url }) => {
    const { requested_locale, sections } = await call('doc_navigation', { locale: query.optional('locale') });
    const link = (slug: string): string =>
      url(markdownLink(slug, requested_locale === 'en' ? undefined : requested_locale));
    const blocks = [
      `# ${inline(site.name)}`,
      `> ${inline(site.description || translate('docs:lead'))}`,
      translate('docs:llms_lead', { mcp: url('/mcp') }),
      ...(site.public_mcp ? [translate('docs:llms_public', { mcp: url('/mcp/public') })] : []),
      ...sections.flatMap(({ title, items }) => [
        `## ${inline(title)}`,
        items.map((item) => `- [${inline(item.title)}](${destination(link(item.slug))})`).join('\n'),
      ]),
    ];
    return toResponse({ type: 'text/plain; charset=utf-8', body: `${blocks.join('\n\n')}\n` });
  });
