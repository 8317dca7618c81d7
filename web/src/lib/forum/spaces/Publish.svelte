<!-- It appears once the form has come back saying to whom a change would show things. -->
<script lang="ts">
  import { enclosingFailure } from '$lib/forms/outcome';
  import { t } from '$lib/i18n';

  const failure = enclosingFailure();
</script>

<!-- A plain box, so that no draft or later form keeps it ticked. -->
{#key failure()}
  {#if failure()?.fields.publish}
    <label class="choice">
      <input type="checkbox" name="publish" value="true" />{t('site:space.publish')}
    </label>
  {/if}
{/key}
