<script lang="ts">
  import Choices from '$lib/forms/Choices.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import ModeChoice from '$lib/people/connect/ModeChoice.svelte';
  import { isStaff } from '$lib/shell/data';
  import Notice from '$lib/ui/Notice.svelte';
  import Page from '$lib/ui/Page.svelte';
  import AgentSpace from '$lib/forum/spaces/AgentSpace.svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const described = (labels: string, hints?: string) => (value: string) => ({
    value,
    label: t(`${labels}.${value}`),
    hint: hints && t(`${hints}.${value}_hint`),
  });
  const levels = $derived(data.scopes.toReversed().map(described('consent:forum', 'consent:forum')));
  const targets = $derived(
    data.targets.map(({ org, org_name, collection, collection_name }) => ({
      value: `${org}/${collection ?? ''}`,
      label: collection_name ?? org_name,
      hint: collection ? org_name : undefined,
    })),
  );
  const scopes = $derived(
    [...new Set(data.targets.flatMap((target) => target.scopes))].map(
      described('orgs:scope', 'consent:scope'),
    ),
  );
  const classifications = $derived(
    [...new Set(data.targets.flatMap((target) => target.classifications))].map(
      described('orgs:classification'),
    ),
  );
  const forTriage = $derived(data.scopes.includes('triage'));
  const mayAllow = $derived(forTriage ? isStaff() : data.forum || targets.length > 0);
</script>

<Page
  title={t('consent:title', { client: data.client_name })}
  description={t('consent:lead', { name: data.shell.viewer?.username })}
  width="narrow"
  noindex
>
  <div class="card stack">
    <dl class="facts small">
      <dt>{t('consent:client')}</dt>
      <dd>
        <span class="strong">{data.client_name}</span>
        <span class="hint">
          {data.publisher ? t('consent:published_by', { host: data.publisher }) : t('consent:own_word')}
        </span>
      </dd>
      <dt>{t('consent:returns_to')}</dt>
      <dd>
        <span class="strong">{data.on_this_device ? t('consent:this_device') : data.destination}</span>
        <span class="hint mono">{data.redirect_uri}</span>
      </dd>
      <dt>{t('consent:endpoint')}</dt>
      <dd class="mono">{decodeURI(data.endpoint)}</dd>
    </dl>
    <hr />
    <Form action="?/allow" native>
      {#if forTriage && mayAllow}
        <input type="hidden" name="scopes" value="triage" />
        <p>{t('consent:triage')}</p>
        <ModeChoice modes={data.modes} />
      {:else if forTriage}
        <Notice kind="warning">{t('consent:triage_needs_staff')}</Notice>
      {:else if data.forum}
        <Choices name="scopes" label={t('consent:access')} options={levels} value={levels[0]?.value} />
      {:else if targets.length > 0}
        <Choices
          name="target"
          label={t(data.targets[0]?.collection ? 'consent:collection' : 'consent:organization')}
          options={targets}
          value={targets[0]?.value}
        />
        <Choices name="scopes" label={t('consent:access')} options={scopes} value={['read', 'write']} />
        <Choices
          name="classifications"
          label={t('consent:classifications')}
          options={classifications}
          value={['public', 'internal']}
        />
        <p class="hint">{t('consent:never_more')}</p>
      {:else}
        <Notice kind="warning">{t('consent:nothing')}</Notice>
      {/if}
      {#if data.forum && mayAllow}<AgentSpace />{/if}
      <div class="cluster">
        {#if mayAllow}<button class="button primary grow">
            {t('consent:allow')}
          </button>{/if}
        <button class="button grow" formaction="?/deny">{t('consent:deny')}</button>
      </div>
    </Form>
  </div>
  <p class="muted small">{t('consent:caution')}</p>
</Page>

<style>
  dd {
    overflow-wrap: anywhere;
  }
  dd > span {
    display: block;
  }
</style>
