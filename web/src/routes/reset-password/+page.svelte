<script lang="ts">
  import Consent from '$lib/people/account/Consent.svelte';
  import NewPassword from '$lib/people/account/NewPassword.svelte';
  import SecondStepCode from '$lib/people/account/SecondStepCode.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const name = $derived(data.claim?.account);
</script>

<Page
  title={t(name ? 'sign-in:claim_title' : 'sign-in:reset_title')}
  description={data.refusal ? undefined : t(name ? 'sign-in:claim_lead' : 'sign-in:reset_lead', { name })}
  width="narrow"
  noindex
>
  {#if data.refusal}<Notice kind="warning">{data.refusal}</Notice>{:else}
    <div class="card">
      <Form values={{ token: data.token }}>
        {#if data.claim}
          <Field
            name="username"
            label={t('sign-in:username')}
            hint={t('sign-in:claim_name_hint', { name })}
            value={data.claim.username}
            autocomplete="username"
            autocapitalize="none"
            spellcheck="false"
          />
        {/if}
        <NewPassword />
        {#if data.needs_code}<SecondStepCode />{/if}
        {#if data.joins}<Consent />{/if}
        <button class="button primary wide">{t('sign-in:reset_submit')}</button>
      </Form>
    </div>
  {/if}
  <p><a href="/forgot-password">{t('sign-in:reset_again')}</a></p>
</Page>
