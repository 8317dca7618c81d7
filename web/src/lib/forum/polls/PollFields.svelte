<script lang="ts">
  import type { ShownPoll } from '$backend/features/forum/polls/index';
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import { Entry } from '$lib/forms/entry.svelte';
  import Field from '$lib/forms/Field.svelte';
  import { enclosingFailure } from '$lib/forms/outcome';
  import { t } from '$lib/i18n';

  let { poll }: { poll?: ShownPoll } = $props();

  const question = new Entry(() => poll?.question ?? '');
  const choices = new Entry(() => poll?.results.map(({ choice }) => choice).join('\n') ?? '');
  const isFixed = $derived(Boolean(poll?.voters));
  const failure = enclosingFailure();
  const isAtFault = $derived(['question', 'choices', 'closes_at'].some((name) => failure()?.fields[name]));
  let unfolded = $state(false);
</script>

<details
  bind:open={
    () => unfolded || isAtFault || Boolean(question.value || choices.value), (open) => (unfolded = open)
  }
>
  <summary>{t(poll ? 'polls:poll' : 'polls:add')}</summary>
  <div class="stack">
    <Field name="question" label={t('polls:question')} entry={question} maxlength={300} disabled={isFixed} />
    <Field
      name="choices"
      label={t('polls:choices')}
      hint={t(isFixed ? 'polls:voted_on' : 'polls:choices_hint')}
      rows={4}
      entry={choices}
      disabled={isFixed}
    />
    <Checkbox name="multiple" label={t('polls:multiple')} checked={poll?.multiple} disabled={isFixed} />
    <Field
      name="closes_at"
      type="date"
      label={t('polls:last_day')}
      hint={t('polls:last_day_hint')}
      value={poll?.closes_at?.slice(0, 10)}
    />
  </div>
</details>

<style>
  summary {
    width: fit-content;
    padding-block: 2px;
    font-weight: 500;
    cursor: pointer;
  }
  .stack {
    max-width: 36rem;
    margin-top: var(--space-3);
  }
</style>
