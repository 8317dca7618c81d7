<script lang="ts">
  import NewSecret from '$lib/delivery/NewSecret.svelte';
  import Form from '$lib/forms/Form.svelte';
  import KindLabel from '$lib/forum/posts/KindLabel.svelte';
  import { t } from '$lib/i18n';
  import Page from '$lib/ui/Page.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageProps } from './$types';
  import StateBadge from './StateBadge.svelte';
  import WebhookFields from './WebhookFields.svelte';

  let { data }: PageProps = $props();
</script>

<Page title={t('admin:webhooks')} description={t('admin:webhooks.lead')} width="text" noindex>
  {#snippet actions()}<a class="button small" href="/docs/manage/webhooks">
      {t('admin:webhooks.manual')}
    </a>{/snippet}
  <NewSecret />
  {#if data.webhooks.items.length > 0}
    <ul class="card rows">
      {#each data.webhooks.items as webhook (webhook.id)}
        <li class="cluster">
          <div class="grow">
            <a href="/admin/webhooks/{webhook.id}">
              {webhook.format === 'json'
                ? webhook.url
                : `${t(`admin:webhooks.format.${webhook.format}`)} · ${new URL(webhook.url).host}`}
            </a>
            <p class="muted small">{webhook.events.join(', ')}</p>
            {#if webhook.kinds.length + webhook.tags.length > 0}
              <p class="meta">
                {#each webhook.kinds as kind (kind)}<KindLabel {kind} />{/each}
                {#each webhook.tags as tag (tag)}<span class="tag">{tag}</span>{/each}
              </p>
            {/if}
          </div>
          {#if !webhook.active}<StateBadge state="paused" />{:else if webhook.last_state}<StateBadge
              state={webhook.last_state}
              tried
            />{/if}
        </li>
      {/each}
    </ul>
  {/if}
  <Section title={t('admin:webhooks.new')} card>
    {#key data.webhooks.items.length}
      <Form submit={t('admin:webhooks.add')}>
        <WebhookFields formats={data.formats} events={data.webhooks.events} />
      </Form>
    {/key}
  </Section>
</Page>

<style>
  li {
    overflow-wrap: anywhere;
  }
</style>
