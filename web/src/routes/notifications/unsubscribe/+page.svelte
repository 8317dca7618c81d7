<script lang="ts">
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { form }: PageProps = $props();
</script>

<Page title={t('notifications:unsubscribe.title')} width="narrow" noindex>
  {#if form && 'unsubscribed' in form}
    <Notice kind="success">{t('notifications:unsubscribe.done')}</Notice>
  {:else}
    <div class="card">
      <Form submit={t('notifications:unsubscribe.confirm')}>
        <p>{t('notifications:unsubscribe.lead')}</p>
      </Form>
    </div>
  {/if}
  <p><a href="/account/notifications">{t('notifications:unsubscribe.choose')}</a></p>
</Page>
