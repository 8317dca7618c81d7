<script lang="ts">
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data, form }: PageProps = $props();
</script>

<Page title={t('sign-in:forgot_title')} width="narrow" noindex>
  {#if !data.mail_on}
    <Notice>{t('sign-in:forgot_no_mail')}</Notice>
  {:else if form && 'ok' in form}
    <Notice kind="success">{t('sign-in:forgot_sent')}</Notice>
  {:else}
    <div class="card">
      <Form>
        <Field
          name="login"
          label={t('sign-in:login')}
          hint={t('sign-in:forgot_hint')}
          autocomplete="username"
          required
        />
        <button class="button primary wide">{t('sign-in:forgot_send')}</button>
      </Form>
    </div>
  {/if}
  <p><a href="/login">{t('sign-in:back')}</a></p>
</Page>
