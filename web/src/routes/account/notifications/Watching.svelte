<script lang="ts">
  import type { Result } from '$lib/api';
  import WatchButton from '$lib/delivery/WatchButton.svelte';
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { kindsIn } from '$lib/forum/spaces/spaces';
  import { t } from '$lib/i18n';
  import { isStaff } from '$lib/shell/data';
  import Section from '$lib/ui/Section.svelte';
  import { hasSpaces, spaces } from '$lib/forum/spaces/spaces';

  let { watches }: { watches: Result<'watch_list'>['items'] } = $props();

  const tags = $derived(watches.filter(({ subject }) => subject === 'tag'));
</script>

<Section title={t('watch:title')} description={t('watch:lead')} card>
  <div class="cluster" role="group" aria-label={t('watch:kinds')}>
    {#if isStaff()}<WatchButton {watches} subject="all" label={t('watch:all')} />{/if}
    {#each kindsIn() as name (name)}
      <WatchButton {watches} subject="kind" {name} label={t(`site:kind.${name}`)} />
    {/each}
  </div>
  {#if hasSpaces()}
    <div class="cluster" role="group" aria-label={t('site:space')}>
      {#each spaces() as { slug, name } (slug)}<WatchButton
          {watches}
          subject="space"
          name={slug}
          label={name}
        />{/each}
    </div>
  {/if}
  {#if tags.length > 0}
    <div class="cluster" role="group" aria-label={t('watch:tags')}>
      {#each tags as { name } (name)}<WatchButton {watches} subject="tag" {name} label={name} />{/each}
    </div>
  {/if}
  <Form action="?/watch" submit={t('watch:start')} values={{ subject: 'tag', watching: 'true' }} reset>
    <Field name="name" label={t('watch:add_tag')} required />
  </Form>
</Section>
