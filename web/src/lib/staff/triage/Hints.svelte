<script lang="ts">
  import Field from '$lib/forms/Field.svelte';
  import StatusBadge from '$lib/forum/posts/StatusBadge.svelte';
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import Time from '$lib/ui/Time.svelte';
  import Key from './Key.svelte';
  import type { Current } from './types';

  let { current, onlink }: { current: Current; onlink: (markdown: string) => void } = $props();

  const { similar, suggested_tags, docs } = $derived(current);

  /** At most one is ticked, and unlike a radio button it can be unticked. */
  function tickAlone({ currentTarget: box }: { currentTarget: HTMLInputElement }): void {
    for (const other of box.form?.querySelectorAll<HTMLInputElement>('[name="original"]') ?? [])
      if (other !== box) other.checked = false;
  }

  const linkTo = ({ title, url }: Current['docs'][number]): string =>
    `[${title.replace(/[\\[\]<>*_`]/g, '\\$&')}](<${url}>)`;
</script>

<div class="card rows hints">
  {#if suggested_tags.length > 0}
    <section class="stack tight">
      <h3 class="eyebrow">{t('triage:suggested_tags')}</h3>
      {#each suggested_tags as tag, index (tag)}
        <label class="choice">
          <input type="checkbox" name="suggested" value={tag} aria-keyshortcuts={`${index + 4}`} />
          <span class="grow"><span class="tag">{tag}</span></span><Key name={`${index + 4}`} />
        </label>
      {/each}
    </section>
  {/if}
  <section class="stack tight">
    <h3 class="eyebrow">{t('triage:duplicates')}</h3>
    {#each similar as { id, title, status, score, excerpt, created_at }, index (id)}
      <div class="hint-item">
        <a href="/posts/{id}" target="_blank">{title}</a>
        <p class="excerpt muted">{excerpt}</p>
        <p class="meta">
          <StatusBadge {status} /><Time value={created_at} />{t('triage:alike', {
            percent: Math.round(100 * score),
          })}
        </p>
        <label class="choice">
          <input
            type="checkbox"
            name="original"
            value={id}
            aria-keyshortcuts={`${index + 1}`}
            onchange={tickAlone}
          />
          <span class="grow">{t('triage:merge_into', { id })}</span><Key name={`${index + 1}`} />
        </label>
      </div>
    {:else}
      <p class="muted">{t('triage:no_duplicates')}</p>
    {/each}
    <Field
      name="duplicate_of"
      label={t('triage:other_original')}
      placeholder={t('triage:other_original')}
      aria-keyshortcuts="d"
      autocomplete="off"
      hideLabel
    />
  </section>
  {#if docs.length > 0}
    <section class="stack tight">
      <h3 class="eyebrow">{t('triage:docs')}</h3>
      {#each docs as page, index (page.slug)}
        <div class="hint-item">
          <a href={page.url} target="_blank">{page.title}</a>
          <p class="excerpt muted">{page.snippet}</p>
          <button
            type="button"
            class="button small needs-script"
            aria-keyshortcuts={`${index + 7}`}
            onclick={() => onlink(linkTo(page))}
          >
            <Icon name="link" />{t('triage:link_in_reply')}<Key name={`${index + 7}`} />
          </button>
        </div>
      {/each}
    </section>
  {/if}
</div>

<style>
  .hints {
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
  .hint-item {
    display: grid;
    gap: var(--space-1);
    padding-block: var(--space-1);
  }
  .hint-item > a {
    font-weight: 500;
  }
  .hint-item > button {
    justify-self: start;
  }
  .choice {
    align-items: start;
  }
  .excerpt {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
</style>
