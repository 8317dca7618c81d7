/** An island follows whatever is later assigned to these. */
export function reactive<Props extends object>(given: Props): Props {
  const props = $state(given);
  return props;
}
