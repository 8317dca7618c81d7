<script lang="ts">
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import CodeSnippet from '$lib/ui/CodeSnippet.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { settings, shell } = $derived(data);
  const TAG = 'script';
</script>

<Page title={t('admin:help')} description={t('help:admin.lead')} width="text" noindex>
  {#if settings.members_only}<Notice kind="warning">{t('help:admin.members_only')}</Notice>{/if}
  <div class="card">
    <Form submit={t('site:save')}>
      <Field
        name="help_origins"
        label={t('help:admin.origins')}
        hint={t('help:admin.origins_hint')}
        placeholder="https://app.example.com"
        value={settings.help_origins.join(', ')}
      />
      <Checkbox
        name="public_mcp"
        label={t('help:admin.public_mcp')}
        hint={t('help:admin.public_mcp_hint', { address: `${shell.origin}/mcp/public` })}
        checked={settings.public_mcp}
      />
    </Form>
  </div>
  {#if settings.help_origins.length > 0}
    <Section title={t('help:admin.snippet')} description={t('help:admin.snippet_hint')}>
      <CodeSnippet
        id="help-snippet"
        label="HTML"
        code={`<${TAG} src="${shell.origin}/embed.js" defer></${TAG}>`}
      />
      <p><a href="/docs/manage/help-button">{t('help:admin.guide')}</a></p>
    </Section>
  {/if}
</Page>
