import { t } from './i18n';

/** Copies the text and says so on the button. Where there is no clipboard, as on plain HTTP, it selects. */
export async function copy(text: string, label: HTMLElement, source?: Element | null): Promise<void> {
  const resting = (label.dataset.resting ??= label.textContent ?? '');
  try {
    await navigator.clipboard.writeText(text);
    label.textContent = t('site:copied');
  } catch {
    if (source) getSelection()?.selectAllChildren(source);
    label.textContent = t('site:copy_by_hand');
  }
  setTimeout(() => (label.textContent = resting), 2000);
}
