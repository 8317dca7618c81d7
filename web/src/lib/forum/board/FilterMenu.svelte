<!-- Every filter, in a form that leads back to this page. -->
<script lang="ts">
  import { page } from '$lib/host';
  import { t } from '$lib/i18n';
  import { optionsFor, triageFields, valuesOf } from '$lib/forum/posts/fields';
  import { statusNames } from '$lib/forum/posts/labels';
  import { kindsIn } from '$lib/forum/spaces/spaces';
  import Menu from '$lib/ui/Menu.svelte';
  import type { Option } from '$lib/ui/types';
  import { shell } from '$lib/shell/data';
  import type { FilterName, Filters } from './filters';

  interface Props {
    filters: Filters;
    /** Other parameters of the address. */
    kept?: Record<string, string | null>;
    /** Offered where the page has no tabs for them. */
    sorts?: string[];
    align?: 'start' | 'end';
  }

  let { filters, kept = {}, sorts, align }: Props = $props();

  const TYPED = ['tags', 'without_tags', 'author'] as const;
  const TICKED = ['needs_reply', 'untagged', 'confidential'] as const;

  /** One without options is typed. */
  const controls: { name: keyof Filters; words: string; options?: Option[] }[] = $derived([
    { name: 'kind', words: 'fields:kind', options: optionsFor('kind', kindsIn()) },
    ...TYPED.map((name) => ({ name, words: `filters:${name}` })),
    ...triageFields.map((field) => {
      const [name, values] = [field.name, valuesOf(field)];
      return { name, words: `fields:${name}`, options: values && optionsFor(name, values) };
    }),
    ...(sorts
      ? [
          {
            name: 'sort' as const,
            words: 'filters:sort',
            options: sorts.map((value) => ({ value, label: t(`filters:sort.${value}`) })),
          },
        ]
      : []),
  ]);
  const statuses = $derived((filters.status ?? filters.statuses ?? '').split(','));
  const withoutField: FilterName[] = $derived([
    'tag',
    'space',
    'unanswered',
    'updated_since',
    ...TICKED.filter((name) => filters[name] === 'false'),
  ]);
  const hidden = $derived(
    [...Object.entries(kept), ...withoutField.map((name) => [name, filters[name]])].filter(
      ([, value]) => value,
    ),
  );
</script>

{#key page.url.search}
  <div class="filter-menu">
    <Menu label={t('filters:title')} {align}>
      <form class="stack" action={page.url.pathname} aria-label={t('filters:title')} data-without-empty>
        <fieldset class="field">
          <legend>{t('filters:statuses')}</legend>
          <div class="ticks">
            {#each statusNames as value (value)}
              <label class="choice">
                <input type="checkbox" name="statuses" {value} checked={statuses.includes(value)} />
                {t(`site:status.${value}`)}
              </label>
            {/each}
          </div>
        </fieldset>
        <div class="fields">
          {#each controls as { name, words, options } (name)}
            {const id = $derived(`stoa-filter-${name}`)}
            <div class="field">
              <label for={id}>{t(words)}</label>
              {#if options}
                <select {id} {name} value={filters[name] ?? ''}>
                  <option value="">{t(name === 'sort' ? 'filters:sort.relevance' : 'filters:any')}</option>
                  {#each options as { value, label } (value)}<option {value}>{label}</option>{/each}
                </select>
              {:else}
                <input
                  {id}
                  {name}
                  value={filters[name]}
                  placeholder={t(`${words}.hint`)}
                  autocapitalize="off"
                />
              {/if}
            </div>
          {/each}
        </div>
        <div class="ticks">
          {#each TICKED.filter((name) => name !== 'confidential' || shell().viewer) as name (name)}
            <label class="choice">
              <input type="checkbox" {name} value="true" checked={filters[name] === 'true'} />
              {t(`filters:${name}.true`)}
            </label>
          {/each}
        </div>
        {#each hidden as [name, value] (name)}<input type="hidden" {name} {value} />{/each}
        <div class="apply"><button class="button primary wide">{t('filters:apply')}</button></div>
      </form>
    </Menu>
  </div>
{/key}

<style>
  form {
    padding: var(--space-3);
  }
  /* On a phone the sheet scrolls, and its button stays in sight. */
  .apply {
    position: sticky;
    bottom: calc(-1 * var(--space-1));
    margin-block: calc(-1 * var(--space-2));
    padding-block: var(--space-2);
    background: var(--surface);
  }
  .fields,
  .ticks {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(8.5rem, 1fr));
    gap: var(--space-3);
  }
  .ticks {
    row-gap: var(--space-1);
  }
  input:not([type]),
  select {
    width: 100%;
    min-width: 0;
  }
  @media (min-width: 40.01rem) {
    .filter-menu :global(.menu > div) {
      width: 32rem;
      max-width: none;
    }
  }
</style>
