<script lang="ts">
  const tones = ['blue', 'green', 'purple', 'amber', 'teal', 'red'];

  interface Props {
    of: { username?: string; name?: string | null; avatar_url?: string | null } | null;
    size?: 'small' | 'medium' | 'large';
  }

  let { of, size = 'medium' }: Props = $props();

  const name = $derived(of?.name ?? of?.username);
  const letters = $derived([...(name || '?')]);
  const sum = $derived(letters.reduce((total, letter) => total + letter.charCodeAt(0), 0));
</script>

{#if of?.avatar_url}
  <!-- By its path, as the site may be reached under another name than its own. -->
  <img class="avatar {size}" src={of.avatar_url.replace(/.*\/api\//, '/api/')} alt="" loading="lazy" />
{:else}
  <span
    class="avatar {size} {name ? tones[sum % tones.length] : 'gray'}"
    data-initial={letters[0]?.toUpperCase()}
    aria-hidden="true"
  ></span>
{/if}
