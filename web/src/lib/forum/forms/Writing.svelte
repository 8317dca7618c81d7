<!-- Where a new post is written: the form of its space and kind, or else one text. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { page } from '$lib/host';
  import type { ShownForm } from '$backend/features/forum/forms/index';
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import type { Entry } from '$lib/forms/entry.svelte';
  import { enclosingFailure } from '$lib/forms/outcome';
  import Editor from '$lib/forum/composer/Editor.svelte';
  import { t } from '$lib/i18n';
  import Drafted from './Drafted.svelte';
  import Question from './Question.svelte';

  interface Props {
    form?: ShownForm;
    body: Entry;
    entries: Map<string, Entry>;
  }

  let { form, body, entries }: Props = $props();

  const failure = enclosingFailure();
  // What was written before a form came into view is not dropped, and does not vanish when it is emptied.
  let keepsBody = $state(untrack(() => page.url.searchParams.has('body')));
  $effect(() => void (keepsBody ||= body.typed));
</script>

{#each [...entries, ['body', body] as const] as [name, entry] (name)}<Drafted {name} {entry} />{/each}
{#if form}
  <input type="hidden" name="_filled" value="true" />
  {#each form.fields as field (`${form.space} ${form.kind} ${field.id}`)}<Question {field} {entries} />{/each}
{/if}
{#if !form || keepsBody || body.typed}
  {#if form}<p><strong>{t('composer:beside_form')}</strong></p>{/if}
  <Editor eager id="post-body" label={t('composer:body')} rows={form ? 5 : 14} entry={body} />
{:else}
  {#if failure()?.fields.body}<p class="field-error">{failure()?.fields.body}</p>{/if}
  {#if failure()?.code === 'SECRET'}
    <Checkbox name="post_anyway" label={t('composer:post_anyway')} hint={t('composer:post_anyway_hint')} />
  {/if}
{/if}
