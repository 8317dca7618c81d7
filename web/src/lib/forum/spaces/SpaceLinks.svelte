<!-- The spaces, for the board's side. On a long list, only the children of the space that is open show. -->
<script lang="ts">
  import { page } from '$lib/host';
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import SpaceMark from './SpaceMark.svelte';
  import { spaceIn, spaceLink, spaceNamed, spaces } from './spaces';

  const LONG = 12;

  const current = $derived(spaceNamed(spaceIn(page.url)));
  const shown = $derived(
    spaces().filter(
      ({ parent }) => !parent || spaces().length <= LONG || parent === (current?.parent ?? current?.slug),
    ),
  );
</script>

<a href="/" aria-current={current ? undefined : 'true'}><Icon name="folder" />{t('site:space.all')}</a>
{#each shown as space (space.slug)}
  <a
    class={{ child: space.parent }}
    href={spaceLink(space.slug)}
    aria-current={space === current || undefined}
  >
    <SpaceMark {space} />{space.name}
  </a>
{/each}

<style>
  @media (min-width: 56rem) {
    a.child {
      margin-inline-start: var(--space-4);
    }
  }
</style>
