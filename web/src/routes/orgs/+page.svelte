<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Avatar from '$lib/ui/Avatar.svelte';
  import Empty from '$lib/ui/Empty.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();
</script>

<Page title={t('orgs:title')} description={t('orgs:lead')} width="text" noindex>
  {#each data.invitations.items as { id, organization, inviter, role } (id)}
    <div class="card spread">
      <p class="words">{t('orgs:invited', { inviter, organization, role: t(`orgs:role.${role}`) })}</p>
      <div class="cluster">
        <ActionButton class="button primary" action="?/accept" values={{ id }}>
          {t('orgs:accept')}
        </ActionButton>
        <ActionButton action="?/decline" values={{ id }}>{t('orgs:decline')}</ActionButton>
      </div>
    </div>
  {/each}

  {#if data.organizations.items.length === 0}
    <Empty icon="building" title={t('orgs:none')}><p>{t('orgs:none_hint')}</p></Empty>
  {:else}
    <ul class="card rows">
      {#each data.organizations.items as { slug, name, role } (slug)}
        <li class="cluster">
          <Avatar of={{ name }} />
          <a class="plain strong words" href="/orgs/{slug}/documents">{name}</a>
          <span class="badge">{t(`orgs:role.${role}`)}</span>
        </li>
      {/each}
    </ul>
  {/if}
  <Pager next={data.organizations.next_cursor} />

  <Section title={t('orgs:new')} description={t('orgs:new_hint')} card>
    <Form action="?/create" submit={t('orgs:create')}>
      <Field name="name" label={t('orgs:name')} maxlength={100} required />
    </Form>
  </Section>
</Page>

<style>
  .words {
    flex: 1 1 9rem;
    min-width: 0;
    overflow-wrap: anywhere;
  }
</style>
