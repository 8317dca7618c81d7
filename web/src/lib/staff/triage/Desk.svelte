<!-- One post, its hints, and all that can be decided about it, as one form. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { Entry } from '$lib/forms/entry.svelte';
  import Form from '$lib/forms/Form.svelte';
  import FieldControl from '$lib/forum/posts/FieldControl.svelte';
  import { optionsFor, textOf, triageFields, type TeamChoices } from '$lib/forum/posts/fields';
  import { kindNames, statusNames } from '$lib/forum/posts/labels';
  import { t } from '$lib/i18n';
  import { withQuery } from '$lib/query';
  import Audience from '$lib/forum/spaces/Audience.svelte';
  import Publish from '$lib/forum/spaces/Publish.svelte';
  import { hasSpaces, spaceOptions } from '$lib/forum/spaces/spaces';
  import Hints from './Hints.svelte';
  import Key from './Key.svelte';
  import KeyedField from './KeyedField.svelte';
  import Reading from './Reading.svelte';
  import type { Current } from './types';

  interface Props {
    current: Current;
    choices: TeamChoices;
    attempt: string;
  }

  let { current, choices, attempt }: Props = $props();

  const { post } = $derived(current.thread);
  const next = $derived(current.after[0]?.id);
  // The two buttons stand for these.
  const fields = triageFields.filter(({ name }) => name !== 'triaged' && name !== 'needs_info');
  const shown = $derived({
    title: post.title.trim(),
    kind: post.kind,
    status: post.status,
    tags: post.tags.join(', '),
  });
  const values = $derived({
    post_id: post.id,
    next: withQuery({ post: next, done: post.id }),
    attempt,
  });

  const selects = [
    { name: 'kind', shortcut: 'c', values: kindNames.filter((kind) => kind !== 'workflow') },
    { name: 'status', shortcut: 's', values: statusNames.filter((status) => status !== 'duplicate') },
  ] as const;

  const space = new Entry(() => post.space);
  const reply = new Entry();
  let inserted = '';
  let hasScript = $state(false);
  onMount(() => void (hasScript = true));

  const add = (text: string): unknown =>
    (reply.value = [reply.value.trimEnd(), text].filter(Boolean).join('\n\n'));

  /** Each choice takes the place of the one before, so that the arrow keys can go through them. */
  function insertSaved(body: string): void {
    if (inserted && reply.value.includes(inserted)) reply.value = reply.value.replace(inserted, () => body);
    else add(body);
    inserted = body;
  }
</script>

<Form
  action="{withQuery({ post: post.id, done: null })}&/decide"
  formId="decide"
  draft="/triage {post.id}"
  {values}
>
  <div class="desk">
    <Reading thread={current.thread} />
    <div class="aside"><Hints {current} onlink={add} /></div>
    <div class="card decision">
      <div class="fields">
        {#each selects as { name, shortcut, values } (name)}
          {const options = $derived(optionsFor(name, [...values, shown[name]]))}
          <KeyedField {name} {shortcut} {options} label={t(`fields:${name}`)} value={shown[name]} />
        {/each}
        {#each fields as field (field.name)}
          <FieldControl {field} {choices} value={textOf(post, field)} as={KeyedField} />
        {/each}
        {#if hasSpaces()}<KeyedField
            name="space"
            options={spaceOptions()}
            label={t('site:space')}
            entry={space}
          />{/if}
      </div>
      <div class="fields wide">
        <KeyedField name="title" shortcut="n" label={t('fields:title')} value={shown.title} />
        <KeyedField
          name="tags"
          shortcut="t"
          label={t('fields:tags')}
          value={shown.tags && `${shown.tags}, `}
        />
      </div>
      <Audience post={{ ...post, space: space.value }} />
      <KeyedField name="reply" shortcut="r" label={t('triage:reply')} rows={2} entry={reply} />
      <Publish />
      <div class="cluster">
        <button class="button primary" aria-keyshortcuts="e">{t('triage:done')}<Key name="e" /></button>
        <button class="button" name="ask" value="true" aria-keyshortcuts="i">
          {t('triage:ask')}<Key name="i" />
        </button>
        {#if next}
          <a class="button quiet" href={withQuery({ post: next, done: null })}>
            {t('triage:skip')}<Key name="j" />
          </a>
        {/if}
        {#if current.replies.length > 0}
          <span class="saved muted">
            <select
              name={hasScript ? undefined : 'saved'}
              aria-label={t('triage:saved_reply')}
              aria-keyshortcuts="."
              onchange={({ currentTarget }) => insertSaved(currentTarget.value)}
            >
              <option value="">{t('triage:saved_reply')}</option>
              {#each current.replies as { id, name, body } (id)}<option value={body}>{name}</option>{/each}
            </select>
            <Key name="." />
          </span>
        {/if}
      </div>
    </div>
  </div>
</Form>

<style>
  .desk,
  .decision {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: var(--space-3);
  }
  .decision {
    padding: var(--space-3) var(--space-4);
  }
  .decision :global(textarea) {
    min-height: 3.75rem;
    max-height: 16rem;
    field-sizing: content;
  }
  .fields {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-3);
  }
  .wide {
    grid-template-columns: minmax(0, 1fr);
  }
  .saved {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    max-width: 11rem;
    margin-inline-start: auto;
  }
  @media (min-width: 56rem) {
    .desk {
      grid-template: auto 1fr / minmax(0, 1fr) 17rem;
    }
    .aside {
      grid-area: 1 / 2 / 3;
    }
    .fields {
      grid-template-columns: repeat(auto-fit, minmax(6.5rem, 1fr));
    }
    .wide {
      grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    }
  }
</style>
