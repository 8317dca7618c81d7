<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { formatDate } from '$lib/format';
  import { t } from '$lib/i18n';
  import CodeSnippet from '$lib/ui/CodeSnippet.svelte';
  import Empty from '$lib/ui/Empty.svelte';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Pager from '$lib/ui/Pager.svelte';
  import Choices from '$lib/forms/Choices.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const own = $derived(
    data.groups.flatMap(({ slug, name, built_in }) => (built_in ? [] : { value: slug, label: name })),
  );
</script>

<Page
  title={t('site-invitations:title')}
  description={t(`site-invitations:lead.${data.registration}`)}
  width="text"
  noindex
>
  {#if data.registration !== 'closed'}
    {#if !data.mailOn}<Notice>{t('site-invitations:no_mail')}</Notice>{/if}
    <div class="card">
      <Form action="?/create" submit={t('site-invitations:create')} reset>
        <div class="grid">
          {#if data.mailOn}
            <Field
              name="email"
              type="email"
              label={t('site-invitations:email')}
              hint={t('site-invitations:email_hint')}
              autocomplete="off"
            />
          {/if}
          <Field
            name="note"
            label={t('site-invitations:note')}
            hint={t('site-invitations:note_hint')}
            autocomplete="off"
          />
        </div>
        {#if own.length > 0}<Choices
            name="groups"
            label={t('site-invitations:groups')}
            options={own}
            value={[]}
          />{/if}
      </Form>
    </div>
  {/if}
  {#if data.invitations.items.length > 0}
    <ul class="card rows">
      {#each data.invitations.items as { id, email, note, groups, url, expires_at } (id)}
        <li class="stack tight">
          <div class="spread">
            <div class="grow">
              <p class="author">
                {[email, note].filter(Boolean).join(' · ') || t('site-invitations:anybody')}
              </p>
              <p class="meta">
                {t('site-invitations:expires', { date: formatDate(expires_at) })}
                {#each own.filter(({ value }) => groups.includes(value)) as { value, label } (value)}<span
                    class="badge teal"
                  >
                    {label}
                  </span>{/each}
              </p>
            </div>
            <ActionButton action="?/revoke" values={{ id }} class="button small danger">
              {t('site-invitations:revoke')}
            </ActionButton>
          </div>
          <CodeSnippet code={url} />
        </li>
      {/each}
    </ul>
  {:else}
    <Empty title={t('site-invitations:none')} icon="mail" />
  {/if}
  <Pager next={data.invitations.next_cursor} />
</Page>
