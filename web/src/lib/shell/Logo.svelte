<script lang="ts">
  let { size = 24 }: { size?: number } = $props();
</script>

<svg viewBox="0 0 32 32" width={size} height={size} aria-hidden="true">
  <rect width="32" height="32" rx="8" />
  <path d="M8 9.5h16M10.5 13.5v9M16 13.5v9M21.5 13.5v9" />
</svg>

<style>
  svg {
    flex: none;
  }
  rect {
    fill: var(--accent);
  }
  path {
    stroke: var(--on-accent);
    stroke-width: 2.5;
    stroke-linecap: round;
  }
</style>
