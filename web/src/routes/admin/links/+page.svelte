<script lang="ts">
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';
  import { MOST_LINKS, rowsUpTo } from './rows';

  let { data }: PageProps = $props();

  const EMPTY_ROWS = 2;
</script>

<Page title={t('admin:links')} description={t('admin:links.lead')} width="text" noindex>
  {#each ['header_links', 'footer_links'] as const as place (place)}
    {const links = $derived(data.settings[place])}
    <Section title={t(`admin:links.${place}`)} description={t(`admin:links.${place}_lead`)} card>
      <Form key={place} values={{ place }} submit={t('site:save')}>
        <div class="links">
          {#each rowsUpTo(Math.min(links.length + EMPTY_ROWS, MOST_LINKS[place])) as row (row)}
            <Field
              name="label_{row}"
              label={t('admin:links.label')}
              hideLabel={row > 0}
              value={links[row]?.label}
              maxlength={40}
            />
            <Field
              name="url_{row}"
              label={t('admin:links.url')}
              hideLabel={row > 0}
              value={links[row]?.url}
              inputmode="url"
              autocapitalize="none"
              spellcheck="false"
              placeholder="https://"
            />
          {/each}
        </div>
      </Form>
    </Section>
  {/each}
</Page>

<style>
  .links {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 2fr);
    gap: var(--space-2);
  }
</style>
