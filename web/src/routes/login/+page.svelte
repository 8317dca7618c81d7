<script lang="ts">
  import { page } from '$app/state';
  import Providers from '$lib/people/account/Providers.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import { withAction, withQuery } from '$lib/query';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const hasDraft = $derived(page.url.searchParams.has('draft'));
</script>

<Page
  title={t('sign-in:title')}
  description={data.membersOnly ? t('sign-in:members_only') : undefined}
  width="narrow"
  noindex
>
  {#if hasDraft || data.signedOut}
    <Notice>{t(hasDraft ? 'sign-in:ended_with_draft' : 'sign-in:ended')}</Notice>
  {/if}
  <div class="card stack">
    {#if data.passwords}<Form action={withAction('password')} native>
        <Field
          name="login"
          label={t('sign-in:login')}
          autocomplete="username"
          autocapitalize="none"
          spellcheck="false"
          required
        />
        <Field
          name="password"
          type="password"
          label={t('sign-in:password')}
          autocomplete="current-password"
          required
        />
        <button class="button primary wide">{t('sign-in:submit')}</button>
      </Form>{/if}
    <Providers alone={!data.passwords} providers={data.providers} next={data.next} />
  </div>
  {#if data.passwords}<p class="spread">
      <a href="/forgot-password">{t('sign-in:forgot')}</a>
      {#if data.canRegister}<a href={withQuery({}, '/register')}>{t('sign-in:to_register')}</a>{/if}
    </p>{/if}
</Page>
