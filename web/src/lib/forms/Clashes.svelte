<!-- Where somebody else changed the same place: both sides. -->
<script lang="ts">
  import { t } from '$lib/i18n';
  import type { Option } from '$lib/ui/types';
  import type { Conflict } from './outcome';

  let { conflict, options }: { conflict?: Conflict; options?: Option[] } = $props();

  const shown = (text: string): string =>
    options?.find(({ value }) => String(value) === text)?.label ??
    (text.trim() || t('site:conflict.nothing'));
</script>

{#each conflict?.clashes ?? [] as { theirs, mine }, index (index)}
  <dl class="card facts clash">
    <dt>{t('site:conflict.theirs')}</dt>
    <dd>{shown(theirs)}</dd>
    <dt>{t('site:conflict.mine')}</dt>
    <dd>{shown(mine)}</dd>
  </dl>
{/each}

<style>
  .clash {
    padding: var(--space-3);
    border-color: var(--amber);
  }
  dd {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
