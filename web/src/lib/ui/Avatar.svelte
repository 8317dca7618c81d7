<script lang="ts">
  const tones = ['blue', 'green', 'purple', 'amber', 'teal', 'red'];

  let { name, size = 'medium' }: { name?: string | null; size?: 'small' | 'medium' | 'large' } = $props();

  const letters = $derived([...(name || '?')]);
  const sum = $derived(letters.reduce((total, letter) => total + letter.charCodeAt(0), 0));
</script>

<span
  class="avatar {size} {name ? tones[sum % tones.length] : 'gray'}"
  data-initial={letters[0]?.toUpperCase()}
  aria-hidden="true"
></span>
