<script lang="ts">
  import Confirm from '$lib/forms/Confirm.svelte';
  import { t } from '$lib/i18n';
  import Island from '$lib/islands/Island.svelte';
  import { withAction } from '$lib/query';
  import { isAdmin, shell } from '$lib/shell/data';
  import Author from '$lib/ui/Author.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Prose from '$lib/ui/Prose.svelte';
  import Time from '$lib/ui/Time.svelte';
  import type { ThreadNote } from './types';

  let { note }: { note: ThreadNote } = $props();
</script>

<article id="note-{note.id}" class="stack tight">
  <div class="meta">
    <span class="badge amber"><Icon name="lock" />{t('staff-tools:note')}</span>
    <Author author={note.author && { ...note.author, role: undefined }} />
    <Time value={note.created_at} />
  </div>
  <Prose html={note.html} compact />
  {#if isAdmin() || note.author?.id === shell().viewer?.id}
    <Island
      name="Confirm"
      key="note-{note.id}"
      of={Confirm}
      props={{
        label: t('site:delete'),
        question: t('staff-tools:delete_note'),
        action: withAction('deleteNote'),
        values: { note_id: note.id },
        class: 'button quiet small',
      }}
    />
  {/if}
</article>

<style>
  article {
    padding: var(--space-3) clamp(var(--space-4), 2vw, 1.25rem);
    background: color-mix(in srgb, var(--amber) 6%, var(--surface));
    box-shadow: inset 3px 0 var(--amber);
  }
</style>
