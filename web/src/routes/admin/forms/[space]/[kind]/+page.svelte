<script lang="ts">
  import ActionButton from '$lib/forms/ActionButton.svelte';
  import Checkbox from '$lib/forms/Checkbox.svelte';
  import Confirm from '$lib/forms/Confirm.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { failureOf } from '$lib/forms/outcome';
  import { t } from '$lib/i18n';
  import Empty from '$lib/ui/Empty.svelte';
  import Icon from '$lib/ui/Icon.svelte';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const fields = $derived(data.asked?.fields ?? []);
  const types = $derived(
    ['short', 'long', 'choice', 'checkboxes', 'note'].map((value) => ({
      value,
      label: t(`forms:type.${value}`),
    })),
  );
</script>

<Page
  title="{data.place.name} · {t(`site:kind.${data.kind}`)}"
  crumbs={[{ href: '/admin/forms', label: t('admin:forms') }]}
  width="text"
  noindex
>
  {#snippet actions()}
    {#if data.asked}<a class="button" href="/new?space={data.place.slug}&kind={data.kind}">
        {t('forms:try')}
      </a>{/if}
  {/snippet}

  {#if fields.length === 0}
    <Empty title={t('forms:none')} icon="list">{t('forms:none_hint')}</Empty>
  {:else}
    <ol class="card rows">
      {#each fields as { id, type, label, description, options, required, required_options }, index (id)}
        <li>
          <details open={failureOf(`?/change#${id}`) ? true : undefined}>
            <summary>
              <span class="strong">{label || description.slice(0, 60)}</span>
              <span class="muted small">{t(`forms:type.${type}`)}</span>
              {#if required || required_options.length > 0}<span class="badge amber">
                  {t('forms:is_required')}
                </span>{/if}
            </summary>
            <div class="stack">
              <Form action="?/change" key={id} values={{ id }} submit={t('site:save')}>
                {#if type !== 'note'}<Field
                    name="label"
                    label={t('forms:label')}
                    hint={type === 'checkboxes' ? undefined : t('forms:id', { id })}
                    value={label}
                    required
                  />{/if}
                <Field name="description" label={t('forms:description')} rows={2} value={description} />
                {#if type === 'choice' || type === 'checkboxes'}
                  <Field
                    name="options"
                    label={t('forms:options')}
                    hint={t('forms:options_hint')}
                    rows={3}
                    value={options.join('\n')}
                  />
                {/if}
                {#if type !== 'note'}<Checkbox
                    name="required"
                    label={t('forms:is_required')}
                    checked={required}
                  />{/if}
              </Form>
              <div class="cluster">
                {#if index > 0}<ActionButton action="?/raise" values={{ id }} class="button small">
                    <Icon name="chevron-up" />{t('forms:raise')}
                  </ActionButton>{/if}
                <Confirm
                  label={t('site:delete')}
                  question={t('forms:remove_question')}
                  action="?/remove"
                  values={{ id }}
                />
              </div>
            </div>
          </details>
        </li>
      {/each}
    </ol>
    {#if data.asked?.title || data.asked?.tags.length}
      <dl class="facts">
        {#if data.asked.title}<dt>{t('forms:title')}</dt>
          <dd>{data.asked.title}</dd>{/if}
        {#if data.asked.tags.length}<dt>{t('forms:tags')}</dt>
          <dd>{data.asked.tags.join(', ')}</dd>{/if}
      </dl>
    {/if}
  {/if}

  <Section title={t('forms:add')} card>
    <Form action="?/add" submit={t('forms:add')} reset>
      <Field name="label" label={t('forms:label')} />
      <Field name="type" label={t('forms:type')} options={types} />
      <Field name="description" label={t('forms:description')} hint={t('forms:description_hint')} rows={2} />
      <Field name="options" label={t('forms:options')} hint={t('forms:options_hint')} rows={3} />
      <Checkbox name="required" label={t('forms:is_required')} />
    </Form>
  </Section>

  <Section title={t('forms:github')} description={t('forms:github_lead')} card>
    <Form action="?/yaml" submit={t(data.asked ? 'forms:replace' : 'forms:take')} reset>
      <Field name="yaml" label="YAML" rows={6} class="mono" spellcheck="false" required />
    </Form>
  </Section>

  {#if data.asked}<Confirm
      label={t('forms:clear')}
      question={t('forms:clear_question')}
      action="?/clear"
    />{/if}
</Page>

<style>
  summary {
    cursor: pointer;
  }
  summary > span + span {
    margin-inline-start: var(--space-1);
  }
  details > .stack {
    margin-top: var(--space-3);
  }
</style>
