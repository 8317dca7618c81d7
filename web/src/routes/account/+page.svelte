<script lang="ts">
  import ClientSettings from '$lib/people/connect/ClientSettings.svelte';
  import NewToken from '$lib/people/connect/NewToken.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import { shell } from '$lib/shell/data';
  import CodeSnippet from '$lib/ui/CodeSnippet.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';
  import Clients from './Clients.svelte';
  import Picture from './Picture.svelte';
  import Tokens from './Tokens.svelte';
  import Revoked from './Revoked.svelte';
  import TokenForm from './TokenForm.svelte';

  let { data, form }: PageProps = $props();

  const issued = $derived(form && 'issued' in form ? form.issued : undefined);
  const locales = $derived([
    { value: '', label: t('account:browser_language') },
    ...shell().languages.map(({ code, name }) => ({ value: code, label: name })),
  ]);
</script>

<Page title={t('account:nav.main')} width="text" noindex>
  <Section title={t('account:profile')} card>
    <Form action="?/profile" submit={t('site:save')}>
      <Field
        name="name"
        label={t('account:name')}
        hint={t('account:name_hint', { username: data.account.username })}
        value={data.account.name}
        autocomplete="name"
        maxlength={60}
      />
      <Field
        name="bio"
        label={t('account:bio')}
        hint={t('account:bio_hint')}
        rows={2}
        value={data.account.bio}
      />
      <Field
        name="locale"
        label={t('account:language')}
        options={locales}
        value={data.account.locale ?? ''}
      />
    </Form>
  </Section>

  <Picture account={data.account} providers={data.providers} />

  <Section id="mcp" title={t('account:mcp')} description={t('account:mcp_lead')}>
    {#snippet actions()}{#if data.shell.site.parts.includes('manual')}<a href="/docs/agents/connecting">
          {t('account:guide')}
        </a>{/if}{/snippet}
    <CodeSnippet code={data.endpoint} />

    <h3>{t('account:tokens')}</h3>
    <TokenForm scopes={data.scopes} modes={data.modes} />
    {#if issued}<NewToken name={issued.name} token={issued.token} />{/if}
    <Tokens tokens={data.tokens} />

    <h3>{t('account:settings')}</h3>
    {#if issued?.scope === 'triage'}
      <ClientSettings name="stoa-team" url="{data.endpoint}/team" token={issued.token} />
    {:else}
      <ClientSettings name="stoa" url={data.endpoint} token={issued?.token} />
    {/if}
  </Section>

  <Clients clients={data.clients} />
  <Revoked revoked={data.revoked} />
</Page>
