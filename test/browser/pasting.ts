import type { Page } from 'playwright-core';

/** As Excel copies it, with a merged cell. */
export const SPREADSHEET = {
  'text/html': `<style>td { color: black }</style><table style="width:9pt"><col width=64><tr><td>Version</td><td>Result</td></tr>
    <tr><td rowspan=2 align=right>2.1</td><td>a|b</td></tr><tr><td>fails</td></tr></table>`,
  'text/plain': 'Version\tResult\n2.1\ta|b\n\tfails',
};

/** Pastes where the focus is. The test's browsers share one real clipboard, so it is not used. */
export const paste = (page: Page, types: Record<string, string>, picture?: Buffer) =>
  page.evaluate(
    ([types, bytes]) => {
      const clipboardData = new DataTransfer();
      for (const [type, text] of Object.entries(types)) clipboardData.setData(type, text);
      if (bytes)
        clipboardData.items.add(new File([new Uint8Array(bytes)], 'image.png', { type: 'image/png' }));
      document.activeElement.dispatchEvent(
        new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
      );
    },
    [types, picture && [...picture]] as const,
  );
