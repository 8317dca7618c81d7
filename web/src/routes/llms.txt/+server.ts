import { markdownLink } from '$lib/documents/manual/addresses';
import { respond, toResponse } from '$lib/server/page';
import type { RequestHandler } from './$types';

const inline = (text: string): string => text.replace(/[\\[\]<]/g, '\\$&').replace(/\s+/g, ' ');
const destination = (address: string): string => address.replaceAll('(', '%28').replaceAll(')', '%29');

export const GET: RequestHandler = (event) =>
  respond(event, async ({ call, query, site, translate, url }) => {
    const { locale, manuals } = await call('doc_contents', { locale: query.optional('locale') });
    const sections = manuals.flatMap(({ title: manual, sections }) =>
      sections.map(({ title, items }) => ({
        title: manuals.length > 1 ? `${manual}: ${title}` : title,
        items,
      })),
    );
    const link = (slug: string): string => url(markdownLink(slug, locale === 'en' ? undefined : locale));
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
