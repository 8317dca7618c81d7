<script lang="ts">
  import type { ShownPoll } from '$backend/features/forum/polls/index';
  import { formatNumber } from '$lib/format';
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Confirm from '$lib/forms/Confirm.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import { signInLink, withAction } from '$lib/query';
  import { isStaff, shell } from '$lib/shell/data';
  import Icon from '$lib/ui/Icon.svelte';
  import Time from '$lib/ui/Time.svelte';

  /** `open` says whether the thread takes anything new. */
  let { poll, open, authorId }: { poll: ShownPoll; open: boolean; authorId?: number } = $props();

  const { viewer } = $derived(shell());
  const mayVote = $derived(Boolean(viewer) && open && !poll.closed);
  const hasVoted = $derived(poll.results.some(({ mine }) => mine));
  // As one text, so that others' votes do not undo what is ticked and not yet sent.
  const votes = $derived(poll.results.flatMap(({ choice, mine }) => (mine ? choice : [])).join('\0'));
  let several = $derived(votes.split('\0'));
  let one = $derived(votes);
  const values = $derived({ poll_id: poll.id });
  const action = (name: string): string => `${withAction(name)}#poll-${poll.id}`;
  const results = $derived(poll.closed ? poll.results.toSorted((a, b) => b.count - a.count) : poll.results);
</script>

<section id="poll-{poll.id}" class="poll stack tight">
  <Form action={action('vote')} formId="poll-{poll.id}" {values} class="stack tight">
    <fieldset>
      <legend>{poll.question || t('polls:poll')}</legend>
      {#each results as { choice, count, mine }, index (index)}
        <label class={{ choice: mayVote }}>
          {#if mayVote && poll.multiple}
            <input type="checkbox" name="choice" value={choice} bind:group={several} />
          {:else if mayVote}
            <input type="radio" name="choice" value={choice} bind:group={one} required />
          {/if}
          <span class="result grow">
            <span class={{ strong: mine }}>
              {choice}{#if mine}&nbsp;<Icon name="check" /><span class="visually-hidden">
                  {t('polls:yours')}
                </span>{/if}
            </span>
            <span class="muted small nowrap">
              {formatNumber(count)} · {Math.round((100 * count) / (poll.voters || 1))}%
            </span>
            <progress value={count} max={poll.voters || 1} aria-hidden="true"></progress>
          </span>
        </label>
      {/each}
    </fieldset>
    <div class="cluster">
      {#if mayVote}
        <button class={['button small', { primary: !hasVoted }]}>
          {t(hasVoted ? 'polls:change_vote' : 'polls:vote')}
        </button>
        {#if hasVoted}<button class="button small quiet" name="retract" value="true">
            {t('polls:retract')}
          </button>{/if}
      {:else if !viewer && open && !poll.closed}
        <a class="button small" href={signInLink()} rel="nofollow">{t('polls:sign_in')}</a>
      {/if}
      <p class="meta">
        <span>{t('polls:voters', { count: poll.voters })}</span>
        {#if poll.multiple && mayVote}<span>{t('polls:several')}</span>{/if}
        {#if poll.closed}<span>{t('polls:closed')}</span>
        {:else if poll.closes_at}<span>
            {t('polls:closes')}
            <Time value={poll.closes_at} format="datetime" />
          </span>{/if}
      </p>
    </div>
  </Form>
  {#if viewer && open && (isStaff() || viewer.id === authorId)}
    <div class="cluster tools">
      {#if !poll.closed}<ActionButton action={action('closePoll')} {values} class="button small quiet">
          {t('polls:close')}
        </ActionButton>{/if}
      <Confirm
        label={t('polls:delete')}
        question={t('polls:delete_question')}
        action={withAction('deletePoll')}
        {values}
        class="button small quiet"
      />
    </div>
  {/if}
</section>

<style>
  .poll {
    max-width: 36rem;
    padding: var(--space-3) var(--space-4);
    border: var(--border);
    border-radius: var(--radius);
  }
  legend {
    font-weight: 600;
  }
  label {
    display: flex;
    padding-block: var(--space-1);
  }
  .result {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: var(--space-1) var(--space-3);
  }
  progress {
    grid-column: 1 / -1;
    width: 100%;
    height: 6px;
    overflow: hidden;
    border: 0;
    border-radius: 3px;
    background: var(--line);
    appearance: none;
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--accent);
  }
  progress::-moz-progress-bar {
    background: var(--accent);
  }
  .tools {
    gap: 2px;
    margin-inline: calc(-1 * var(--space-2));
  }
</style>
