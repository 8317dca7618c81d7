<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Confirm from '$lib/forms/Confirm.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import ToolPage from '$lib/staff/moderation/ToolPage.svelte';
  import { kindNames } from '$lib/forum/posts/labels';
  import Section from '$lib/ui/Section.svelte';
  import Publish from '$lib/forum/spaces/Publish.svelte';
  import { hasSpaces, spaceNamed } from '$lib/forum/spaces/spaces';
  import { readersOf } from '$lib/forum/spaces/readers';
  import type { PageProps } from './$types';
  import Move from './Move.svelte';
  import Participants from './Participants.svelte';

  let { data }: PageProps = $props();

  const { post } = $derived(data);
  const space = $derived(spaceNamed(post.space));
  const kinds = $derived(
    kindNames
      .filter((value) => value !== 'workflow')
      .map((value) => ({ value, label: t(`site:kind.${value}`) })),
  );
</script>

<ToolPage title={t('post-tools:moderate_post')} {...data.frame}>
  <Section title={t('post-tools:classify')} card>
    <Form action="?/classify" submit={t('site:save')}>
      <Field name="title" label={t('post-tools:title')} value={post.title} required />
      {#if post.kind !== 'workflow'}<Field
          name="kind"
          label={t('post-tools:kind')}
          options={kinds}
          value={post.kind}
        />{/if}
      <Field
        name="tags"
        label={t('post-tools:tags')}
        hint={t('post-tools:tags_hint')}
        value={post.tags.join(', ')}
      />
    </Form>
  </Section>

  {#if hasSpaces()}<Move {post} />{/if}

  {#if post.duplicate_of}
    <Section
      title={t('post-tools:merged', { id: post.duplicate_of })}
      description={t('post-tools:unmerge_lead')}
      id="merge"
      card
    >
      <Form action="?/unmerge" submit={t('post-tools:unmerge')} />
    </Section>
  {:else}
    <Section title={t('post-tools:merge')} description={t('post-tools:merge_lead')} id="merge" card>
      {#if data.similar.length > 0}
        <ul class="card rows" aria-label={t('post-tools:similar')}>
          {#each data.similar as { id, title } (id)}
            <li class="cluster">
              <a class="grow" href="/posts/{id}">{title}</a>
              <ActionButton action="?/merge" values={{ original_id: id }} class="button small">
                {t('post-tools:merge_into', { id })}
              </ActionButton>
            </li>
          {/each}
        </ul>
      {/if}
      <Form action="?/merge" submit={t('post-tools:merge_now')}>
        <Field
          name="original_id"
          label={t('post-tools:original')}
          hint={t('post-tools:original_hint')}
          required
        />
        <Publish />
      </Form>
    </Section>
  {/if}

  <Section
    title={t('post-tools:audience')}
    description={t(post.confidential ? 'post-tools:is_confidential' : 'post-tools:is_public')}
    id="audience"
    card
  >
    {#if post.confidential}
      <Confirm
        label={t('post-tools:disclose')}
        question={space && !space.open
          ? t('post-tools:disclose_to', { names: readersOf(space) })
          : t('post-tools:disclose_question')}
        action="?/audience"
        values={{ confidential: false }}
        class="button"
      />
    {:else}
      <Form action="?/audience" values={{ confidential: true }} submit={t('post-tools:conceal')} />
    {/if}
  </Section>
  {#if post.confidential}<Participants participants={data.participants} />{/if}
</ToolPage>
