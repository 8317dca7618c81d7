<script lang="ts">
  import type { Snippet } from 'svelte';
  import { page } from '$lib/host';
  import type { ListedMember } from '$backend/features/staff/moderation/index';
  import Field from '$lib/forms/Field.svelte';
  import { formatDate } from '$lib/format';
  import { t } from '$lib/i18n';
  import Avatar from '$lib/ui/Avatar.svelte';
  import Empty from '$lib/ui/Empty.svelte';
  import Pager from '$lib/ui/Pager.svelte';

  interface Props {
    members: { items: ListedMember[]; next_cursor: string | null };
    roles: string[];
    /** In place of the role's name. */
    role?: Snippet<[ListedMember]>;
  }

  let { members, roles, role }: Props = $props();

  const query = $derived(page.url.searchParams);
  const groups = $derived([
    { value: '', label: t('moderation:everyone') },
    ...roles.map((value) => ({ value, label: t(`site:role.${value}`) })),
    { value: 'suspended', label: t('moderation:suspended') },
    { value: 'two_step_due', label: t('moderation:two_step_due') },
    { value: 'deleted', label: t('moderation:deleted_accounts') },
  ]);
</script>

<form class="cluster">
  <div class="query">
    <Field
      name="query"
      type="search"
      label={t('moderation:find_member')}
      placeholder={t('moderation:find_member')}
      value={query.get('query')}
      hideLabel
    />
  </div>
  <Field
    name="group"
    label={t('moderation:group')}
    options={groups}
    value={query.get('group') ?? ''}
    hideLabel
  />
  <button class="button">{t('moderation:filter')}</button>
</form>
{#if members.items.length === 0}
  <Empty title={t('moderation:no_members')} icon="users" />
{:else}
  <ul class="card rows">
    {#each members.items as member (member.id)}
      <li class="cluster">
        <Avatar of={member} />
        <div class="query">
          <a class="plain strong" href="/moderation/members/{member.id}">{member.username}</a>
          {#if member.suspended}<span class="badge red">{t('moderation:suspended')}</span>{/if}
          {#if member.two_step_due}<span class="badge amber">{t('moderation:two_step_due')}</span>{/if}
          {#if member.deleted}<span class="badge gray">{t('moderation:account_deleted')}</span>{/if}
          <p class="meta">
            {#if member.email}<span>{member.email}</span>{/if}
            <span>{t('moderation:joined', { date: formatDate(member.created_at) })}</span>
          </p>
        </div>
        {#if role && !member.deleted}{@render role(member)}{:else}<span class="muted small">
            {t(`site:role.${member.role}`)}
          </span>{/if}
      </li>
    {/each}
  </ul>
{/if}
<Pager next={members.next_cursor} />

<style>
  .query {
    flex: 1 1 12rem;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  li {
    column-gap: var(--space-3);
  }
</style>
