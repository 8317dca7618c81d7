import type { MessageParams } from '../../platform/i18n.js';

/** A message of the `reference` namespace, in the language of the page being written. */
export type Words = (name: string, params?: MessageParams) => string;

export interface ReferencePage {
  name: string;
  title: string;
  blocks: string[];
}

export const code = (text: string): string => `\`${text}\``;

/** Descriptions are written for agents, as plain text with `code`. */
export const prose = (text = ''): string =>
  text
    .split(/(`[^`]*`)/)
    .map((part, index) => (index % 2 ? part : part.replace(/[*[\]<\\]/g, '\\$&')))
    .join('');

export function table(columns: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replaceAll('\n', ' ')).join(' | ')} |`;
  return [columns, columns.map(() => '---'), ...rows].map(line).join('\n');
}
