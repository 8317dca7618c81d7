<script lang="ts">
  import Field from '$lib/forms/Field.svelte';
  import Form from '$lib/forms/Form.svelte';
  import { t } from '$lib/i18n';
  import Icon from '$lib/ui/Icon.svelte';
  import Section from '$lib/ui/Section.svelte';
  import type { PageData } from './$types';

  let { settings }: Pick<PageData, 'settings'> = $props();

  const logos = $derived({ light: settings.logo_url, dark: settings.dark_logo_url, icon: settings.icon_url });
</script>

<Section title={t('admin:site.logo')} description={t('admin:site.image_hint')} card>
  {#each Object.entries(logos) as [which, url] (which)}
    <div class="logo">
      <div class="sample on-{which}">
        {#if url}<img
            src={url.replace(/.*\/api\//, '/api/')}
            alt={t('admin:site.current_logo')}
          />{:else}<Icon name="image" />{/if}
      </div>
      <Form
        action="?/logo"
        key={which}
        values={{ which }}
        class="stack tight"
        enctype="multipart/form-data"
        reset
      >
        <Field
          name="file"
          type="file"
          accept="image/png,image/jpeg,image/webp,image/avif,image/gif"
          label={t(`admin:site.logo_${which}`)}
          hint={t(`admin:site.logo_${which}_hint`)}
          required
        />
        <div class="cluster">
          <button class="button small">{t('admin:site.upload')}</button>
          {#if url}<button class="button quiet small" formaction="?/removeLogo" formnovalidate>
              {t('admin:site.remove_logo')}
            </button>{/if}
        </div>
      </Form>
    </div>
  {/each}
</Section>

<style>
  .logo {
    display: grid;
    grid-template-columns: clamp(4.5rem, 18vw, 9rem) minmax(0, 1fr);
    gap: var(--space-4);
    padding-top: var(--space-4);
    border-top: var(--border);
  }
  /* Each shows on the ground that it is for, whichever the page has. */
  .sample {
    display: flex;
    align-items: center;
    justify-content: center;
    height: 4.5rem;
    padding: var(--space-2);
    border: var(--border);
    border-radius: var(--radius);
    background: var(--sunken);
    color: gray;
  }
  .on-light {
    background: white;
  }
  .on-dark {
    background: #19191c;
  }
  img {
    min-width: 0;
    max-height: 2.5rem;
    object-fit: contain;
  }
</style>
