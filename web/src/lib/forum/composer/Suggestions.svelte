<!-- Posts and manual pages like the draft. They are asked for in a pause, and typing never waits for them. -->
<script lang="ts">
  import { api, type Result } from '$lib/api';
  import { t } from '$lib/i18n';
  import StatusBadge from '$lib/forum/posts/StatusBadge.svelte';
  import Answers from '$lib/search/Answers.svelte';
  import Icon from '$lib/ui/Icon.svelte';

  let { title, body, confidential }: { title: string; body: string; confidential: boolean } = $props();

  const PAUSE_MS = 400;
  const LONGEST_QUESTION = 5000;

  let posts = $state<Result<'post_similar'>['items']>([]);
  let answers = $state<Result<'answer_list'>['answers']>([]);
  let found = $state<Result<'manual_search'>['items']>([]);
  const pages = $derived(
    found.filter(({ slug }) => !answers.some((answer) => 'slug' in answer && answer.slug === slug)),
  );

  $effect(() => {
    const draft = { title, body };
    if (title.trim().length < 2) {
      posts = [];
      found = [];
      answers = [];
      return;
    }
    const stale = new AbortController();
    const { signal } = stale;
    // If one fails, what it last found stays.
    const ask = (): unknown =>
      Promise.allSettled([
        // A known problem is among the similar posts.
        api(
          'answer_list',
          { query: `${draft.title}\n${draft.body}`.slice(0, LONGEST_QUESTION).toWellFormed() },
          { signal },
        ).then(
          (result) =>
            (answers = result.answers.filter((answer) => answer.source === 'manual' || answer.comment_id)),
        ),
        api('post_similar', { ...draft, limit: 5 }, { signal }).then(({ items }) => (posts = items)),
        api('manual_search', { query: draft.title, limit: 3 }, { signal }).then(
          ({ items }) => (found = items),
        ),
      ]);
    const timer = setTimeout(ask, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  });
</script>

<div class="stack" aria-live="polite">
  {#if answers.length > 0}
    <section class="answers stack tight">
      <h2 class="eyebrow">{t('answers:for_draft')}</h2>
      <Answers {answers} counted={!confidential} />
    </section>
  {/if}
  {#if posts.length > 0}
    <section class="stack tight">
      <h2 class="eyebrow">{t('composer:similar')}</h2>
      <ul class="card rows">
        {#each posts as post (post.id)}
          <li>
            <a class="plain" href="/posts/{post.id}">{post.title}</a>
            <p class="meta">
              <StatusBadge status={post.status} />{t('composer:supporters', { count: post.support_count })}
            </p>
          </li>
        {/each}
      </ul>
    </section>
  {/if}
  {#if pages.length > 0}
    <section class="stack tight">
      <h2 class="eyebrow">{t('composer:in_manual')}</h2>
      <ul class="card rows">
        {#each pages as { slug, title } (slug)}
          <li><a class="plain" href="/docs/{slug}"><Icon name="book" /> {title}</a></li>
        {/each}
      </ul>
    </section>
  {/if}
</div>

<style>
  .answers :global(.prose) {
    font-size: inherit;
  }
  li {
    padding: 0.625rem var(--space-3);
  }
  a {
    font-weight: 500;
  }
  .meta {
    margin-top: var(--space-1);
  }
</style>
