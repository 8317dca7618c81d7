<script lang="ts">
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data, form }: PageProps = $props();

  const verified = $derived(form && 'ok' in form);
</script>

<Page title={t('sign-in:verify_title')} width="narrow" noindex>
  {#if data.refusal && !verified}
    <Notice kind="warning">{data.refusal}</Notice>
  {:else if data.token && !verified}
    <div class="card">
      <Form values={{ token: data.token }}>
        <p>{t('sign-in:verify_lead')}</p>
        <button class="button primary wide">{t('sign-in:verify_submit')}</button>
      </Form>
    </div>
  {:else}
    <Notice kind={verified ? 'success' : 'info'}>
      {verified ? t('sign-in:verified') : t('sign-in:verify_sent', { email: data.email })}
    </Notice>
    <a class="button primary" href={data.next} data-sveltekit-reload>{t('sign-in:continue')}</a>
  {/if}
  {#if !verified}<p><a href="/account/security">{t('sign-in:verify_again')}</a></p>{/if}
</Page>
