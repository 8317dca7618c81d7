/**
 * For a plain control to bind: it follows `given`, and holds the user's choice until that changes. Without a binding,
 * Svelte would undo what they chose before the script came.
 */
export function following<Value extends string | boolean>(given: () => Value): { value: Value } {
  const current = $derived(given());
  let value = $derived(current);
  return {
    get value() {
      return value;
    },
    set value(chosen) {
      value = chosen;
    },
  };
}
