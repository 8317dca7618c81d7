<script lang="ts">
  import Editor from '$lib/forum/composer/Editor.svelte';
  import TagsField from '$lib/forum/composer/TagsField.svelte';
  import PollFields from '$lib/forum/polls/PollFields.svelte';
  import { Entry } from '$lib/forms/entry.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import { kindNames } from '$lib/forum/posts/labels';
  import { isStaff } from '$lib/shell/data';
  import Page from '$lib/ui/Page.svelte';
  import Audience from '$lib/forum/spaces/Audience.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const { post } = $derived(data);
  const body = new Entry(() => post.body);
  const kinds = $derived(
    kindNames
      .filter((name) => name !== 'workflow' && (name !== 'announcement' || isStaff()))
      .map((value) => ({ value, label: t(`site:kind.${value}`) })),
  );
  let form = $state<Form>();
</script>

<Page
  title={t('composer:edit')}
  width="text"
  crumbs={[{ href: `/posts/${post.id}`, label: post.title }]}
  noindex
>
  <Form bind:this={form} draft="post:{post.id}">
    <Audience {post} participants={data.participants} />
    <Field name="title" label={t('composer:title')} required value={post.title} />
    <Editor eager id="post-body" label={t('composer:body')} rows={16} entry={body} />
    {#if kinds.some(({ value }) => value === post.kind)}<Field
        name="kind"
        label={t('composer:kind')}
        options={kinds}
        value={post.kind}
      />{/if}
    <PollFields poll={post.polls?.[0]} />
    <TagsField stored={post.tags} />
    <div class="cluster">
      <button class="button primary">{t('site:save')}</button>
      <a class="button quiet" href="/posts/{post.id}" onclick={() => form?.discardDraft()}>
        {t('site:cancel')}
      </a>
    </div>
  </Form>
</Page>
