<!-- Narrows a page to one space. -->
<script lang="ts">
  import { page } from '$lib/host';
  import { t } from '$lib/i18n';
  import { withQuery } from '$lib/query';
  import Menu from '$lib/ui/Menu.svelte';
  import SpaceMark from './SpaceMark.svelte';
  import { hasSpaces, spaceIn, spaceNamed, spaces } from './spaces';

  interface Props {
    address?: (slug?: string) => string;
    /** Leaves out the spaces for conversation. */
    trackers?: boolean;
    align?: 'start' | 'end';
  }

  let { address = (space) => withQuery({ space }), trackers = false, align }: Props = $props();

  const current = $derived(spaceNamed(spaceIn(page.url)));
</script>

{#if hasSpaces()}
  <Menu label={current?.name ?? t('site:space.all')} class="small" {align}>
    <a class="menu-item" href={address()}>{t('site:space.all')}</a>
    {#each spaces().filter(({ tracking }) => tracking || !trackers) as space (space.slug)}
      <a class="menu-item" href={address(space.slug)} aria-current={space === current || undefined}>
        <SpaceMark {space} />{space.name}
      </a>
    {/each}
  </Menu>
{/if}
