<script lang="ts">
  import { formatBytes } from '$lib/format';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Empty from '$lib/ui/Empty.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Section from '$lib/ui/Section.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { slug: org, manages } = $derived(data.organization);
</script>

<Page title={t('orgs:nav.collections')} description={t('orgs-collections:lead')} width="text" noindex>
  {#if data.collections.items.length === 0}
    <Empty icon="book" title={t('orgs-collections:none')} />
  {:else}
    <ul class="card rows">
      {#each data.collections.items as { slug, name, description, document_count, core_count, size, updated_at } (slug)}
        <li>
          <a class="plain strong" href="/orgs/{org}/collections/{slug}">{name}</a>
          {#if description}<p class="muted">{description}</p>{/if}
          <p class="meta">
            <span class="mono">{slug}</span>
            <span>{t('orgs:documents', { count: document_count })}</span>
            {#if core_count > 0}<span>{t('orgs-collections:core_count', { count: core_count })}</span>{/if}
            <span>{formatBytes(size)}</span>
            <Time value={updated_at} />
          </p>
        </li>
      {/each}
    </ul>
  {/if}
  <Pager next={data.collections.next_cursor} />
  {#if manages}
    <Section title={t('orgs-collections:new')} card>
      <Form action="?/create" submit={t('orgs-collections:create')}>
        <Field name="name" label={t('orgs:name')} maxlength={100} required />
        <Field
          name="description"
          label={t('orgs-collections:description')}
          hint={t('orgs-collections:description_hint')}
        />
      </Form>
    </Section>
  {/if}
</Page>

<style>
  li {
    display: grid;
    gap: var(--space-1);
    overflow-wrap: anywhere;
  }
  a {
    font-size: var(--text-read);
  }
</style>
