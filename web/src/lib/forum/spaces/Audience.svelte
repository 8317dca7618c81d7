<!-- Who will be able to read a text. Where everybody reads everything, there is nothing to say. -->
<script lang="ts">
  import { page } from '$lib/host';
  import type { Thread } from '$lib/forum/thread/types';
  import { t } from '$lib/i18n';
  import { shell } from '$lib/shell/data';
  import Icon from '$lib/ui/Icon.svelte';
  import { inWords, readersOf } from './readers';
  import { hasSpaces, spaceNamed } from './spaces';

  interface Props {
    post: { space: string; confidential: boolean; author?: { username: string } | null };
    /** Left out, those of the post that is being triaged. */
    participants?: { name: string | null; group_name?: string }[];
  }

  let { post, participants }: Props = $props();

  const space = $derived(spaceNamed(post.space));
  const admitted = $derived.by(() => {
    const { current } = page.data as { current?: { thread: Thread } };
    const others = participants ?? current?.thread.participants ?? [];
    const names = [
      ...(post.author === null ? [] : [(post.author ?? shell().viewer)?.username ?? '']),
      ...others.map(({ name, group_name }) => group_name ?? name ?? t('site:readers.others')),
    ].map((name) => (name === shell().viewer?.username ? t('site:readers.you') : name));
    return inWords([...new Set(names), t('site:readers.staff')]);
  });
  const closed = $derived(post.confidential || space?.private);
</script>

{#if space && (post.confidential || hasSpaces() || !space.open)}
  <p class={['audience small', closed ? 'amber' : 'muted']} aria-live="polite">
    <Icon name={closed ? 'lock' : space.open ? 'globe' : 'users'} />
    {t('site:readers', { names: post.confidential ? admitted : readersOf(space) })}
  </p>
{/if}

<style>
  .amber {
    color: var(--tone);
    font-weight: 500;
  }
</style>
