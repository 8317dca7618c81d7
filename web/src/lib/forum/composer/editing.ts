import { api } from '$lib/api';
import type { IconName } from '$lib/ui/icons';

function changed(area: HTMLTextAreaElement): void {
  area.dispatchEvent(new Event('input', { bubbles: true }));
}

type Wrap = (selected: string) => [before: string, after: string];

export const formats: { name: IconName; wrap: Wrap }[] = [
  { name: 'bold', wrap: () => ['**', '**'] },
  {
    name: 'code',
    wrap: (selected) => (selected && !selected.includes('\n') ? ['`', '`'] : ['\n```\n', '\n```\n']),
  },
  { name: 'link', wrap: () => ['[', '](https://)'] },
  { name: 'list', wrap: () => ['\n- ', ''] },
];

export function format(area: HTMLTextAreaElement, wrap: Wrap): void {
  const { selectionStart: start, selectionEnd: end } = area;
  const selected = area.value.slice(start, end);
  const [before, after] = wrap(selected);
  area.setRangeText(before + selected + after);
  area.setSelectionRange(start + before.length, end + before.length);
  area.focus();
  changed(area);
}

export interface Remark {
  text: string;
  /** Where secrets were masked in a file: attaches it as it is instead. */
  unmask?: () => Promise<Remark[]>;
}

/** Uploads the file and puts its link on a line of its own at the caret. Gives the server's warnings. */
export async function attach(area: HTMLTextAreaElement, file: File): Promise<Remark[]> {
  const { id, markdown, masked, warnings } = await api(
    'attachment_upload',
    { filename: file.name },
    { file },
  );
  const caret = area.selectionEnd;
  const atLineStart = caret === 0 || area.value[caret - 1] === '\n';
  area.setRangeText(`${atLineStart ? '' : '\n'}${markdown}\n`, caret, caret, 'end');
  changed(area);

  async function unmask(): Promise<Remark[]> {
    const whole = await api('attachment_upload', { filename: file.name, no_secrets: true }, { file });
    area.value = area.value.replaceAll(id, whole.id);
    changed(area);
    return whole.warnings.map((text) => ({ text }));
  }
  return warnings.length > 0 ? [{ text: warnings.join(' '), unmask: masked > 0 ? unmask : undefined }] : [];
}

/** Hands over the files that are pasted or dropped on the text area. */
export function takeFiles(area: HTMLTextAreaElement, take: (files: File[]) => void): void {
  function receive(event: Event, data: DataTransfer | null): void {
    if (!data?.files.length) return;
    event.preventDefault();
    take([...data.files]);
  }
  area.ondragover = (event) => void (event.dataTransfer?.types.includes('Files') && event.preventDefault());
  area.ondrop = (event) => receive(event, event.dataTransfer);
  area.onpaste = (event) => {
    // Cells copied from a spreadsheet come as text and as a picture, and the text is what was meant.
    const types = event.clipboardData?.types ?? [];
    if (!(types.includes('text/html') && types.includes('text/plain'))) receive(event, event.clipboardData);
  };
}
