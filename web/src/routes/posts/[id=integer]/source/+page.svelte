<script lang="ts">
  import { t } from '$lib/i18n';
  import { commentLink } from '$lib/forum/posts/links';
  import CopyButton from '$lib/ui/CopyButton.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const href = $derived(data.commentId ? commentLink(data.id, data.commentId) : `/posts/${data.id}`);
  // Every second part is a run of invisible characters.
  const parts = $derived(
    data.has_hidden_text
      ? data.body.split(/([\p{Default_Ignorable_Code_Point}\ufff9-\ufffb]+)/u)
      : [data.body],
  );
  const spelt = (run: string): string =>
    [...run]
      .map((sign) => `‹U+${sign.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}›`)
      .join('');
</script>

<Page title={t('thread:source')} crumbs={[{ href, label: data.title }]} width="text" noindex>
  {#snippet actions()}<CopyButton text={data.body} />{/snippet}
  {#if data.has_hidden_text}<Notice kind="warning">{t('thread:hidden_text_hint')}</Notice>{/if}
  <pre class="wrap">{#each parts as part, index (index)}{#if index % 2}<mark>{spelt(part)}</mark
        >{:else}{part}{/if}{/each}</pre>
  {#if data.cut !== null}
    <Section title={t('mail:cut')} description={t('mail:cut_lead')}>
      {#if data.cut}<pre class="wrap">{data.cut}</pre>{:else}<p class="muted">{t('mail:nothing_cut')}</p>{/if}
    </Section>
  {/if}
</Page>
