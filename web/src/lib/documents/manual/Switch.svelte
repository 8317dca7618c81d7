<script lang="ts">
  import Icon from '$lib/ui/Icon.svelte';
  import type { IconName } from '$lib/ui/icons';
  import Menu from '$lib/ui/Menu.svelte';

  interface Choice {
    href: string;
    label: string;
    current: boolean;
    note?: string;
    lang?: string;
  }

  let { name, icon, choices }: { name: string; icon: IconName; choices: Choice[] } = $props();

  const chosen = $derived(choices.find(({ current }) => current));
</script>

{#if choices.length > 1}
  {#key chosen?.href}
    <Menu label="{name}: {chosen?.label}" align="start">
      {#snippet trigger()}<Icon name={icon} />{chosen?.label}<Icon name="chevron-down" />{/snippet}
      {#each choices as { href, label, current, note, lang } (href)}
        <a
          class="menu-item"
          {href}
          {lang}
          hreflang={lang}
          aria-current={current ? 'true' : undefined}
          data-sveltekit-reload={lang ? '' : undefined}
        >
          <span class="grow">{label}</span>
          {#if note}<span class="muted small">{note}</span>{/if}
        </a>
      {/each}
    </Menu>
  {/key}
{/if}
