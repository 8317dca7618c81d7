<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import Confirm from '$lib/forms/Confirm.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import { withAction } from '$lib/query';
  import Author from '$lib/ui/Author.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { group, members } = $derived(data);
</script>

<Page title={group.name} crumbs={[{ href: '/admin/groups', label: t('admin:groups') }]} width="text" noindex>
  {#snippet actions()}
    <a class="button" href="/admin/spaces/view?group={encodeURIComponent(group.slug)}">
      <Icon name="eye" />{t('spaces-admin:view_as_this')}
    </a>
  {/snippet}
  <Section title={t('spaces-admin:member_count', { number: group.member_count })} card>
    <Form action="?/add" submit={t('spaces-admin:add_member')} reset>
      <Field
        name="username"
        label={t('spaces-admin:username')}
        autocomplete="off"
        autocapitalize="off"
        required
      />
    </Form>
    {#if members.items.length > 0}
      <ul class="card rows">
        {#each members.items as { username, sources } (username)}
          <li class="cluster">
            <span class="grow"><Author author={{ username }} /></span>
            {#each sources as source (source)}<span class="badge">
                {t(`spaces-admin:source.${source}`)}
              </span>{/each}
            {#if !sources.includes('domain')}
              <ActionButton action={withAction('remove')} values={{ username }} class="button small">
                {t('spaces-admin:remove_member')}
              </ActionButton>
            {/if}
          </li>
        {/each}
      </ul>
    {/if}
    <Pager next={members.next_cursor} />
  </Section>
  <Section title={t('spaces-admin:settings')} card>
    <Form action="?/save" submit={t('site:save')}>
      <div class="grid">
        <Field name="name" label={t('spaces-admin:name')} value={group.name} maxlength={100} required />
        <Field name="new_slug" label={t('spaces-admin:slug')} value={group.slug} maxlength={50} required />
      </div>
      <Field
        name="domains"
        label={t('spaces-admin:domains')}
        hint={t('spaces-admin:domains_hint')}
        value={group.domains?.join(', ')}
      />
      <Field
        name="claim"
        label={t('spaces-admin:claim')}
        hint={t('spaces-admin:claim_hint')}
        value={group.claim}
        placeholder={group.slug}
      />
      <Checkbox
        name="badge"
        label={t('spaces-admin:badge')}
        hint={t('spaces-admin:badge_hint')}
        checked={group.badge}
      />
    </Form>
  </Section>
  <Confirm
    action="?/delete"
    label={t('spaces-admin:delete_group')}
    question={t('spaces-admin:delete_group_question')}
  />
</Page>
