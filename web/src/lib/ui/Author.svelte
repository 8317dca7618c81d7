<script lang="ts">
  import { t } from '$lib/i18n';
  import Icon from './Icon.svelte';

  let {
    author,
    agent = false,
  }: { author: { username: string; name?: string | null; role?: string } | null; agent?: boolean } = $props();
</script>

<span class="author">
  {#if author}
    <a class="plain" href="/u/{encodeURIComponent(author.username)}" title="@{author.username}">
      {author.name ?? author.username}
    </a>
  {:else}
    {t('site:former_member')}
  {/if}
  {#if author?.role && author.role !== 'member'}<span class="badge accent">{t('site:staff')}</span>{/if}
  {#if agent}
    <span class="badge purple" title={t('site:agent_hint')}><Icon name="bot" />{t('site:agent')}</span>
  {/if}
</span>
