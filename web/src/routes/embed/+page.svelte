<script lang="ts">
  import { page } from '$app/state';
  import { milestoneLink } from '$lib/forum/posts/links';
  import { following } from '$lib/forms/following.svelte';
  import { t } from '$lib/i18n';
  import Answers from '$lib/search/Answers.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Meta from '$lib/ui/Meta.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Prose from '$lib/ui/Prose.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { PageProps } from './$types';
  import script from './panel.js?url&no-inline';

  let { data, form }: PageProps = $props();

  const POSTS_PER_RELEASE = 5;

  const report = page.url.searchParams.get('report') ?? '';
  const kept = $derived(new URLSearchParams({ lang: data.shell.locale, report }));
  const asked = $derived(form && 'answers' in form ? form : undefined);
  const question = following(() => asked?.query ?? form?.failure?.values.query?.[0] ?? '');
  // Without a script, only the form itself knows what has been typed.
  const toComposer = $derived({
    form: 'asking',
    formaction: `?/report&${kept}`,
    formtarget: '_blank',
    formnovalidate: true,
  });
</script>

<Meta title={t('help:help')} noindex />
<svelte:head>
  <base target="_blank" />
  <script src={script} defer></script>
</svelte:head>

<div class="panel stack">
  <h1>{t('help:title', { name: data.shell.site.name })}</h1>
  <form id="asking" class="stack tight" method="POST" action="?/ask&{kept}" target="_self">
    <label for="question">{t('help:question')}</label>
    <textarea id="question" name="query" rows="2" maxlength="10000" required bind:value={question.value}
    ></textarea>
    <button class="button primary"><Icon name="search" />{t('help:ask')}</button>
  </form>

  {#if asked?.answers?.length}
    <Answers answers={asked.answers} action="?/feedback&{kept}" />
  {:else if asked}
    <Notice kind="info">{t('help:no_answer')}</Notice>
  {/if}

  <div class="cluster">
    <button class="button" {...toComposer} name="kind" value="question">
      <Icon name="question" />{t('help:ask_people')}
    </button>
    <button class="button" {...toComposer}><Icon name="bug" />{t('help:report')}</button>
  </div>

  {#if !asked && data.releases.length > 0}
    <h2 class="eyebrow">{t('help:news')}</h2>
    {#each data.releases as { name, released_at, html, posts } (name)}
      <article class="card stack tight">
        <div class="spread">
          <h3><a class="plain" href={milestoneLink(name)}>{name}</a></h3>
          <span class="muted small"><Time value={released_at} format="date" /></span>
        </div>
        {#if html}<Prose {html} compact />{/if}
        {#each posts.slice(0, POSTS_PER_RELEASE) as { id, title } (id)}<a href="/posts/{id}">
            {title}
          </a>{/each}
      </article>
    {/each}
  {/if}
</div>

<style>
  .panel {
    overflow-wrap: anywhere;
  }
  h1 {
    font-size: var(--text-xl);
  }
  form button {
    align-self: start;
  }
</style>
