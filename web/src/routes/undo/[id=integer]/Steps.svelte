<!-- An undo's steps, one line for each post, comment or page. -->
<script lang="ts">
  import type { Result } from '$lib/api';
  import { commentLink } from '$lib/forum/posts/links';
  import { t } from '$lib/i18n';

  type Step = Result<'token_undo'>['undone'][number] & { reason?: string };

  let { steps }: { steps: Step[] } = $props();

  const MOST_SHOWN = 100;
  const NO_FIELDS = ['support', 'like', 'star', 'page', 'suggestion'];

  function linkOf({ post_id, comment_id, slug, field, title }: Step): string {
    if (field === 'new_milestone') return `/milestones/${encodeURIComponent(title ?? '')}`;
    if (!post_id) return `/docs/${slug}`;
    return comment_id ? commentLink(post_id, comment_id) : `/posts/${post_id}`;
  }

  function wordsFor({ field, reason }: Step): string {
    const name = t(NO_FIELDS.includes(field) ? `undo:field.${field}` : `fields:${field}`);
    if (reason) return t(`undo:skipped.${reason}`, { field: name });
    return field === 'visibility' ? t('undo:is_hidden') : name;
  }

  const subjects = $derived([...new Map(steps.map((step) => [linkOf(step), step]))]);
</script>

<ul class="card rows">
  {#each subjects.slice(0, MOST_SHOWN) as [href, { post_id, comment_id, title }] (href)}
    <li>
      <a {href}>
        {#if comment_id}{t('undo:comment_on')}{/if}
        {#if post_id}#{post_id}{/if}
        {title}
      </a>
      <p class="meta">
        {steps
          .filter((step) => linkOf(step) === href)
          .map(wordsFor)
          .join(' · ')}
      </p>
    </li>
  {/each}
  {#if subjects.length > MOST_SHOWN}<li class="muted">
      {t('undo:more', { more: subjects.length - MOST_SHOWN })}
    </li>{/if}
</ul>

<style>
  li {
    overflow-wrap: anywhere;
  }
</style>
