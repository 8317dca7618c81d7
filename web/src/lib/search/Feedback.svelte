<!-- Buttons that say how an answer or a page did. They post to `action` only where there is no script. -->
<script lang="ts">
  import { api, messageOf, type Arguments } from '$lib/api';
  import { t } from '$lib/i18n';

  type Verdict = Arguments<'answer_feedback'>['verdict'];

  interface Props {
    about: { slug: string } | { post_id: number };
    verdicts: Verdict[];
    question?: string;
    /** None inside another form. */
    action?: string;
  }

  let { about, verdicts, question, action }: Props = $props();

  let given = $state<Verdict>();
  let failure = $state('');
  let outcome = $state<HTMLElement>();

  async function give(event: Event, verdict: Verdict): Promise<void> {
    event.preventDefault();
    try {
      await api('answer_feedback', { ...about, verdict });
      [given, failure] = [verdict, ''];
      outcome?.focus();
    } catch (error) {
      failure = messageOf(error);
    }
  }
</script>

{#snippet buttons()}
  <div class="cluster">
    {#if !given}
      {#if question}<span>{question}</span>{/if}
      {#each verdicts as verdict (verdict)}
        <button
          class="button small"
          type={action ? 'submit' : 'button'}
          name="verdict"
          value={verdict}
          onclick={(event) => give(event, verdict)}
        >
          {t(`answers:${verdict}`)}
        </button>
      {/each}
    {/if}
    <span class="muted" role="status" tabindex="-1" bind:this={outcome}>
      {given ? t(`answers:thanks.${given}`) : failure}
    </span>
  </div>
{/snippet}

{#if action}
  <form method="POST" {action} target="_self">
    {#each Object.entries(about) as [name, value] (name)}<input type="hidden" {name} {value} />{/each}
    {@render buttons()}
  </form>
{:else}
  {@render buttons()}
{/if}

<style>
  [role='status'] {
    outline: none;
  }
</style>
