<script lang="ts">
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Classifications from '$lib/knowledge/orgs/Classifications.svelte';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();
</script>

{#if data.invitation}
  {const { organization, inviter, role, classifications } = $derived(data.invitation)}
  <Page title={t('orgs:join', { organization })} width="narrow" canonical="/orgs" noindex>
    <div class="card">
      <Form submit={t('orgs:accept')}>
        <p>{t('orgs:invited', { inviter, organization, role: t(`orgs:role.${role}`) })}</p>
        <p class="muted">{t(`orgs:role.${role}_hint`)}</p>
        <Classifications of={classifications} />
      </Form>
    </div>
  </Page>
{:else}
  <Page title={t('orgs:dead_invitation')} width="narrow" canonical="/orgs" noindex>
    <p>{t('orgs:dead_invitation_hint')}</p>
    <p><a href="/orgs">{t('orgs:title')}</a></p>
  </Page>
{/if}
