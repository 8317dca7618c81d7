import { tidyHtml } from './pasted-html';

const LOG_LINE = new RegExp(
  [
    // A time with seconds, or a level, near the start.
    String.raw`^.{0,40}\b\d\d:\d\d:\d\d\b|^\[ *\d+\.\d+\]|^.{0,40}\b(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|ERR!)(?!\w)`,
    // A frame of Java, JavaScript, .NET, Python, Go, Rust, PHP or gdb, and the line above them.
    String.raw`^\s*(?:at|在) \S.*(?:\)|:\d+|line \d+)$|^\s*File ".+", line \d|^\s*#\d+ +\S|^\s+\d+: \S|\.\w{1,5}[:(]\d+`,
    String.raw`^Traceback |^Caused by: |^panic: |^goroutine \d|^npm (?:error|warn) |\w(?:Error|Exception)(?::|$)`,
    // Code, whose indentation a paragraph would lose.
    String.raw`^(?: {2,}|\t)(?![-*+•] |\d+[.)] )\S|[{}][,;]?$|\);$`,
  ].join('|'),
);

export function looksLikeLog(text: string): boolean {
  const lines = text.split('\n').filter((line) => line.trim());
  const found = lines.filter((line) => LOG_LINE.test(line.slice(0, 500).trimEnd())).length;
  return !text.includes('```') && found >= 2 && found >= 0.6 * lines.length;
}

export type Pasted = { files: File[] } | { log: string } | { html: HTMLElement } | { text: string };

export function readClipboard(data: DataTransfer): Pasted {
  const [html, text] = [data.getData('text/html'), data.getData('text/plain').replace(/\r\n?/g, '\n')];
  // Cells copied from a spreadsheet come as text and as a picture, and the text is what was meant.
  if (data.files.length > 0 && !(html && text)) return { files: [...data.files] };
  const tidy = html ? tidyHtml(html) : undefined;
  if (!tidy?.querySelector('table, li, pre, [data-pm-slice]') && looksLikeLog(text))
    return { log: text.replace(/^\n+/, '').trimEnd() };
  const isRich = tidy?.querySelector(
    'a, li, table, pre, code, img, blockquote, h1, h2, h3, h4, b, strong, i, em, s, [data-pm-slice]',
  );
  return tidy && (isRich || !text) ? { html: tidy } : { text };
}
