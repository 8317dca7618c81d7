<script lang="ts">
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import { languageName } from '$lib/i18n/names';
  import NavLinks from '$lib/ui/NavLinks.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Tabs from '$lib/ui/Tabs.svelte';
  import type { NavItem } from '$lib/ui/types';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { name, locale, written, settings } = $derived(data);
  const pages = $derived(
    data.names.map((each) => ({
      href: `?name=${each}`,
      label: t(`admin:pages.${each}`),
      current: each === name,
    })),
  );
  const languages: NavItem[] = $derived(
    [...new Set([...data.shell.languages.map(({ code }) => code), ...written])].map((code) => ({
      href: `?name=${name}&locale=${code}`,
      label: languageName(code),
      icon: written.includes(code) ? 'check' : undefined,
      current: code === locale,
    })),
  );
</script>

<Page title={t('admin:pages')} width="text" noindex>
  <Tabs label={t('admin:pages')} items={pages} />
  <div class="card stack">
    <p class="muted">{t(`admin:pages.${name}_lead`)}</p>
    {#if name === 'banner' && written.length > 0 && !data.shell.banner}
      <Notice kind="warning">{t('admin:pages.banner_over')}</Notice>
    {/if}
    {#if languages.length > 1}
      <nav class="nav-list" aria-label={t('admin:pages.language')}><NavLinks items={languages} /></nav>
    {/if}
    {#key name + locale}
      <Form values={{ name, locale }} key="{name} {locale}" draft="site page {name} {locale}">
        <Field
          name="body"
          label={t('admin:pages.text')}
          hint={t('admin:pages.text_hint')}
          rows={name === 'banner' ? 3 : 16}
          value={data.body}
          lang={locale}
        />
        {#if name === 'banner'}
          <div class="date">
            <Field
              name="banner_ends_on"
              type="date"
              label={t('admin:pages.ends_on')}
              hint={t('admin:pages.ends_on_hint')}
              value={settings.banner_ends_on}
            />
          </div>
        {/if}
        <div class="cluster">
          <button class="button primary">{t('site:save')}</button>
          {#if written.length > 0 && name !== 'banner'}
            <a class="button quiet" href={name === 'home' ? '/' : `/${name}`}>{t('admin:pages.view')}</a>
          {/if}
        </div>
      </Form>
    {/key}
  </div>
</Page>

<style>
  .date :global(input) {
    max-width: 12rem;
  }
</style>
