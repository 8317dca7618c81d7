<!-- The filters in force, each a link that takes it off. -->
<script lang="ts">
  import { triageField, wordsFor } from '$lib/forum/posts/fields';
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import { filterNames, type FilterName, type Filters } from './filters';

  interface Props {
    filters: Filters;
    /** The page shows these in another way. */
    except: FilterName[];
    without: (name: FilterName) => string;
  }

  let { filters, except, without }: Props = $props();

  const YES_OR_NO = ['untagged', 'confidential', 'needs_reply', 'unanswered'];

  function labelOf(name: FilterName, value = filters[name] ?? ''): string {
    const word = value.toLowerCase();
    if (name === 'tag') return value;
    if (YES_OR_NO.includes(name)) return t(`filters:${name}.${word}`);
    const field = triageField(name);
    if (field?.control === 'checkbox') return wordsFor(name, word);
    let shown = value.replaceAll(',', ', ');
    if (name === 'statuses')
      shown = value
        .split(',')
        .map((status) => t(`site:status.${status}`))
        .join(', ');
    else if (field && (field.values || word === 'none')) shown = wordsFor(name, word);
    else if (!name.endsWith('tags') && word === 'me') shown = t('filters:me');
    const namespace = field || name === 'kind' || name === 'status' ? 'fields' : 'filters';
    return t('filters:chip', { name: t(`${namespace}:${name}`), value: shown });
  }

  const names = $derived(
    filterNames.filter((name) => filters[name] && name !== 'space' && !except.includes(name)),
  );
</script>

{#if names.length > 0}
  <div class="cluster">
    {#each names as name (name)}
      <a
        class="button small"
        href={without(name)}
        aria-label={t('filters:remove', { filter: labelOf(name) })}
        rel="nofollow"
      >
        <span class="truncate">{labelOf(name)}</span><Icon name="x" />
      </a>
    {/each}
  </div>
{/if}

<style>
  a {
    max-width: 100%;
  }
</style>
