<script lang="ts">
  import { page } from '$app/state';
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import { t } from '$lib/i18n';
  import InboxTabs from '$lib/staff/moderation/InboxTabs.svelte';
  import { withQuery } from '$lib/query';
  import Empty from '$lib/ui/Empty.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import type { IconName } from '$lib/ui/icons';
  import Page from '$lib/ui/Page.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const icons: Record<string, IconName> = {
    replies: 'reply',
    mentions: 'user',
    follows: 'comment',
    watched: 'eye',
    status: 'check-circle',
    moderation: 'shield',
    reviews: 'book',
  };
  const newest = $derived(page.url.searchParams.has('cursor') ? undefined : data.inbox.items[0]);
</script>

<Page title={t('site:nav.notifications')} width="text" noindex>
  {#snippet actions()}
    {#if newest && data.shell.unread > 0}
      <ActionButton action={withQuery({})} values={{ up_to_id: newest.id }} class="button small">
        <Icon name="check" />{t('notifications:read_all')}
      </ActionButton>
    {/if}
    <a class="button small" href="/account/notifications">
      <Icon name="mail" />{t('notifications:preferences')}
    </a>
  {/snippet}

  <InboxTabs />
  {#if data.inbox.items.length === 0}
    <Empty title={t('notifications:empty')} icon="bell">{t('notifications:empty_hint')}</Empty>
  {:else}
    <ul class="card rows">
      {#each data.inbox.items as item (item.id)}
        <li class={{ unread: !item.read }}>
          <Icon name={icons[item.topic] ?? 'bell'} />
          <div class="grow">
            <p class="meta">
              {#if !item.read}<span class="badge accent">{t('notifications:new')}</span>{/if}
              {#if item.title}<span>{item.headline}</span>{/if}
              <Time value={item.created_at} />
            </p>
            <a
              class="plain"
              href="/notifications/{item.id}"
              referrerpolicy="same-origin"
              data-sveltekit-reload
            >
              {item.title ?? item.headline}
            </a>
            {#if item.excerpt}<p class="muted small excerpt">{item.excerpt}</p>{/if}
          </div>
        </li>
      {/each}
    </ul>
  {/if}
  <Pager next={data.inbox.next_cursor} />
</Page>

<style>
  li {
    position: relative;
    display: flex;
    align-items: baseline;
    gap: var(--space-3);
    color: var(--text-muted);
    overflow-wrap: anywhere;
  }
  li a {
    color: var(--text);
  }
  li a::after {
    content: '';
    position: absolute;
    inset: 0;
  }
  .unread a {
    font-weight: 600;
  }
  .meta {
    column-gap: var(--space-2);
  }
  .excerpt {
    margin-top: 2px;
  }
</style>
