<script lang="ts">
  import { untrack } from 'svelte';
  import { afterNavigate, replaceState } from '$app/navigation';
  import { page } from '$app/state';
  import { entriesFor } from '$lib/forum/forms/answers';
  import Writing from '$lib/forum/forms/Writing.svelte';
  import Suggestions from '$lib/forum/composer/Suggestions.svelte';
  import TagsField from '$lib/forum/composer/TagsField.svelte';
  import PollFields from '$lib/forum/polls/PollFields.svelte';
  import { Entry } from '$lib/forms/entry.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import Hidden from '$lib/forms/Hidden.svelte';
  import { t } from '$lib/i18n';
  import { kinds } from '$lib/forum/posts/labels';
  import WorkflowFile from '$lib/forum/workflows/WorkflowFile.svelte';
  import { withQuery } from '$lib/query';
  import { isStaff } from '$lib/shell/data';
  import Icon from '$lib/ui/Icon.svelte';
  import Page from '$lib/ui/Page.svelte';
  import type { PageProps } from './$types';
  import Audience from '$lib/forum/spaces/Audience.svelte';
  import { spaceNamed, spaceOptions, spaces, kindsIn } from '$lib/forum/spaces/spaces';

  let { data }: PageProps = $props();

  // A draft is kept apart for each space that the address names, so that none opens before a wider audience.
  const slug = new Entry(() => data.start.slug);
  const space = $derived(spaceNamed(slug.value));
  const usable = $derived(spaceOptions(spaces().filter(({ can_post }) => can_post)));
  // A space that a draft names and that has closed since must be refused, and never be replaced by another.
  const places = $derived(space?.can_post ? usable : [...usable, { value: slug.value, label: slug.value }]);
  const participants = new Entry();

  const offered = $derived(kindsIn(space).filter((name) => name !== 'announcement' || isStaff()));
  const asked = page.url.searchParams;
  const chosen = new Entry(
    () => offered[0] ?? 'bug',
    untrack(() => offered.find((name) => name === asked.get('kind'))),
  );
  const kind = $derived(offered.find((name) => name === chosen.value) ?? offered[0] ?? 'bug');
  $effect(() => {
    if (chosen.value !== kind) chosen.value = kind;
  });
  const form = $derived(data.forms.find((one) => one.space === slug.value && one.kind === kind));
  const entries = entriesFor(
    untrack(() => data.forms),
    () => form,
    asked,
  );
  const template = $derived(form ? '' : t(`templates:${kind}`));

  const title = new Entry(() => form?.title ?? '', asked.get('title') ?? undefined);
  // Untouched, it follows the kind.
  const body = new Entry(() => template, asked.get('body')?.replaceAll('\r\n', '\n') || undefined);
  // An address can only narrow the audience.
  const confidential = new Entry(() => 'false', asked.get('confidential') === 'true' ? 'true' : undefined);
  afterNavigate(({ type }) => {
    if (type !== 'enter' && page.url.searchParams.get('confidential') === 'true') confidential.value = 'true';
  });
  const audiences = $derived([
    { value: 'false', label: t(space?.open ? 'composer:audience.all' : 'composer:audience.space') },
    { value: 'true', label: t('composer:audience.staff') },
  ]);

  const isConfidential = $derived(confidential.value === 'true' || space?.confidential === true);

  const ownWords = $derived(
    [body, ...entries.values()]
      .flatMap(({ value, change }) => (change ? value.split('\n') : []))
      .filter((line) => !template.split('\n').includes(line))
      .join('\n'),
  );

  /** It asks nothing of the server, so that it works offline too. */
  function choose(event: MouseEvent, name: string): void {
    event.preventDefault();
    if (!body.value.trim()) body.revert();
    chosen.value = name;
    replaceState(withQuery({ kind: name }), {});
  }
</script>

<Page title={t('composer:new')} crumbs={[{ href: '/', label: t('site:nav.board') }]} noindex>
  <Form
    class="compose"
    enctype="multipart/form-data"
    draft={data.start.default ? 'post' : `post-in:${data.start.slug}`}
  >
    <Hidden name="kind" entry={chosen} />
    <div class="stack">
      {#if places.length > 1}
        <Field name="space" label={t('site:space')} hint={space?.description} options={places} entry={slug} />
      {:else}
        <Hidden name="space" entry={slug} />
      {/if}
      <Audience
        post={{ space: slug.value, confidential: isConfidential }}
        participants={participants.value
          .split(/[,，、]/)
          .flatMap((name) => (name.trim() ? { name: name.trim() } : []))}
      />
      <nav class="cluster" aria-label={t('composer:kind')} data-sveltekit-preload-data="off">
        {#each offered as name (name)}
          <a
            class="button"
            href={withQuery({ kind: name })}
            aria-current={name === kind || undefined}
            onclick={(event) => choose(event, name)}
          >
            <Icon name={kinds[name].icon} />{t(`site:kind.${name}`)}
          </a>
        {/each}
      </nav>
      <Field
        name="title"
        label={t('composer:title')}
        placeholder={t(`composer:title.${kind}`)}
        autocomplete="off"
        required
        entry={title}
      />
    </div>
    <div class="help stack">
      <p class="hint">{t('composer:advice')}</p>
      <Suggestions title={title.value} body={ownWords} confidential={isConfidential || !space?.open} />
    </div>
    <div class="stack">
      {#if kind === 'workflow'}
        <WorkflowFile />
      {/if}
      <Writing {form} {body} {entries} />
      <PollFields />
      <TagsField asked={asked.getAll('tags').join(', ') || undefined} />
      <div hidden={space?.confidential}>
        <Field
          name="confidential"
          label={t('composer:audience')}
          hint={t('composer:audience_hint')}
          options={audiences}
          entry={confidential}
        />
      </div>
      {#if isStaff() && isConfidential}
        <Field
          name="participants"
          label={t('composer:participants')}
          hint={t('composer:participants_hint')}
          autocomplete="off"
          entry={participants}
        />
      {/if}
      <p><button class="button primary">{t('composer:publish')}</button></p>
    </div>
  </Form>
</Page>

<style>
  :global(.compose) {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4) var(--space-7);
  }
  .help {
    gap: var(--space-2);
    overflow-y: auto;
    max-height: 40dvh;
  }
  @media (min-width: 56rem) {
    :global(.compose) {
      grid-template-columns: minmax(0, 1fr) 22rem;
      grid-template-rows: auto 1fr;
    }
    :global(.compose > *) {
      grid-column: 1;
    }
    /* Beside the form, so that suggestions never move the text being typed. */
    .help {
      position: sticky;
      top: var(--space-4);
      grid-area: 1 / 2 / span 2;
      align-self: start;
      gap: var(--space-4);
      max-height: calc(100dvh - 2 * var(--space-4));
    }
  }
</style>
