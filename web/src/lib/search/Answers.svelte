<!-- Quoted answers, readable in place. The best is open. -->
<script lang="ts">
  import type { Result } from '$lib/api';
  import StatusBadge from '$lib/forum/posts/StatusBadge.svelte';
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import Prose from '$lib/ui/Prose.svelte';
  import Time from '$lib/ui/Time.svelte';
  import Feedback from './Feedback.svelte';

  type Answer = Result<'answer_list'>['answers'][number];

  interface Props {
    answers: Answer[];
    /** Where "This solved it" posts without a script. */
    action?: string;
    /** False leaves that button out. */
    counted?: boolean;
  }

  let { answers, action, counted = true }: Props = $props();

  function kindOf(answer: Answer): string {
    if (answer.source === 'manual') return 'manual';
    if (answer.accepted) return 'accepted';
    return answer.known_problem ? 'known_problem' : answer.comment_id ? 'reply' : 'post';
  }

  const localPart = (address: string): string => address.slice(new URL(address).origin.length);
</script>

<div class="card rows">
  {#each answers as answer, place (answer.url)}
    {const lang = $derived(answer.source === 'manual' ? answer.locale : undefined)}
    <details open={place === 0}>
      <summary>
        <span class="grow">
          <span class="strong" {lang}>
            {answer.title}{answer.source === 'manual' && answer.heading_text
              ? ` › ${answer.heading_text}`
              : ''}
          </span>
          <span class="meta">
            <span class={['badge', answer.source === 'post' && answer.accepted && 'green']}>
              {t(`answers:from.${kindOf(answer)}`)}
            </span>
            {#if answer.source === 'post'}
              <StatusBadge status={answer.status} />
              {#if answer.fixed_in}<span>{t('answers:fixed_in', { name: answer.fixed_in })}</span>{/if}
              {#if answer.role && answer.role !== 'member'}<span>{t(`site:role.${answer.role}`)}</span>{/if}
              {#if answer.via_agent}<span>{t('answers:via_agent')}</span>{/if}
              <Time value={answer.created_at} format="date" />
            {:else if answer.outdated}
              <span class="badge amber">{t('answers:outdated')}</span>
            {/if}
          </span>
        </span>
        <Icon name="chevron-down" />
      </summary>
      <div class="stack">
        <Prose html={answer.html} {lang} compact />
        <div class="spread">
          {#if counted}
            {const about = $derived(
              answer.source === 'manual' ? { slug: answer.slug } : { post_id: answer.post_id },
            )}
            <Feedback {about} verdicts={['solved']} {action} />
          {/if}
          <a href={localPart(answer.url)}>{t(`answers:open.${answer.source}`)}</a>
        </div>
      </div>
    </details>
  {/each}
</div>

<style>
  summary {
    display: flex;
    align-items: start;
    gap: var(--space-2);
    list-style: none;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  [open] > summary > :global(svg) {
    rotate: 180deg;
  }
  .meta {
    margin-top: var(--space-1);
  }
  details > div {
    padding-top: var(--space-3);
  }
  /* A passage's own headings are parts of the card, and not of the page. */
  details :global(.prose :is(h2, h3, h4)) {
    padding: 0;
    border: 0;
    font-size: inherit;
  }
</style>
