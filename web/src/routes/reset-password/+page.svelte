<script lang="ts">
  import NewPassword from '$lib/people/account/NewPassword.svelte';
  import SecondStepCode from '$lib/people/account/SecondStepCode.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();
</script>

<Page
  title={t('sign-in:reset_title')}
  description={data.refusal ? undefined : t('sign-in:reset_lead')}
  width="narrow"
  noindex
>
  {#if data.refusal}<Notice kind="warning">{data.refusal}</Notice>{:else}
    <div class="card">
      <Form values={{ token: data.token }}>
        <NewPassword />
        {#if data.needs_code}<SecondStepCode />{/if}
        <button class="button primary wide">{t('sign-in:reset_submit')}</button>
      </Form>
    </div>
  {/if}
  <p><a href="/forgot-password">{t('sign-in:reset_again')}</a></p>
</Page>
