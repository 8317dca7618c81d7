// Form actions that several pages of an organization share.
import type { RequestEvent } from '@sveltejs/kit';
import { documentLink, parentOf } from '$lib/knowledge/orgs/addresses';
import { editorActions } from './editor';
import { submit } from './page';

type OrgEvent = RequestEvent<{ org: string; path?: string }>;

export const credentialActions = {
  rotate: (event: OrgEvent) =>
    submit(event, async ({ call, form }) => ({
      issued: await call('organization_token_rotate', { org: event.params.org, id: form.text('id') }),
    })),
  revoke: (event: OrgEvent) =>
    submit(event, async ({ call, form }) => {
      await call('organization_token_revoke', { org: event.params.org, id: form.text('id') });
      return { notice: 'orgs-access:revoked' };
    }),
};

export const documentActions = editorActions<OrgEvent['params']>({
  preview: ({ call, form }, { org, path = `${parentOf(form.text('path'))}/untitled.md` }) =>
    call('document_preview', { org, path, content: form.text('content') }),
  async save({ call, changes, form }, { org, path }) {
    const now = path ? await call('document_read', { org, path }) : undefined;
    const content = now && inTextArea(now.markdown);
    const written = await call('document_write', {
      org,
      path: path ?? withEnding(form.text('path')),
      content: now ? (changes({ content }).content ?? content) : form.text('content'),
      ...form.pick('note', 'classification'),
      base_version: now?.version ?? 0,
    });
    return written.outcome === 'proposed'
      ? `/orgs/${org}/reviews/${written.proposal_id}`
      : documentLink(org, written.path);
  },
});

/** A text area holds plain line feeds. Saving gives the file its own line endings back. */
export const inTextArea = (markdown: string): string =>
  markdown.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

export const withEnding = (typed: string): string =>
  /^\s*$|\.(mdx?|markdown)\s*$/i.test(typed) ? typed : `${typed.trim()}.md`;
