<!-- Support, like and star. For a visitor each leads to signing in. -->
<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import { t } from '$lib/i18n';
  import { signInLink, withAction } from '$lib/query';
  import { shell } from '$lib/shell/data';
  import Icon from '$lib/ui/Icon.svelte';
  import { isTracked } from '$lib/forum/spaces/spaces';
  import type { ThreadPost } from './types';

  let { post }: { post: ThreadPost } = $props();

  const buttons = $derived([
    { reaction: 'support', icon: 'chevron-up', count: post.support_count },
    { reaction: 'like', icon: 'heart', count: post.like_count },
    { reaction: 'star', icon: 'star', count: 0 },
  ] as const);
</script>

{#each buttons.filter(({ reaction }) => reaction !== 'support' || isTracked(post)) as { reaction, icon, count } (reaction)}
  {#snippet face()}
    <Icon name={icon} />{t(`thread:${reaction}`)}{#if count > 0}<strong>{count}</strong>{/if}
  {/snippet}
  {#if shell().viewer}
    {const pressed = $derived(post.reactions.includes(reaction))}
    <ActionButton
      action={withAction(reaction === 'support' ? 'support' : 'react')}
      values={reaction === 'support'
        ? { post_id: post.id, supported: !pressed }
        : { reaction, active: !pressed }}
      aria-pressed={pressed}
      title={t(`thread:${reaction}_hint`)}
    >
      {@render face()}
    </ActionButton>
  {:else}
    <a class="button" href={signInLink()} rel="nofollow">{@render face()}</a>
  {/if}
{/each}
