import { posix, relative, resolve, sep } from 'node:path';
import { encodePath, resolveLink } from '../../documents/store/index.js';
import type { Disk } from './disk.js';
import { codeIn, type Line } from './lines.js';

/** A span of code, or else an address: in a link, in a link's definition, or in an attribute. */
const ADDRESS =
  /`[^`]*`|(?<lead>(?:\]\(\s*|^ {0,3}\[[^\]^]{1,200}\]:\s*)<?|\b(?:src|href)=(?:\{require\()?["'])(?<url>(?<=<)[^<>]+|[^\s<>"'()]+)/g;
const ENDINGS = ['', '.md', '.mdx', '/index.md', '/index.mdx', '/README.md'];

/** Writes the relative links of included lines so that they lead to the same files from the page. */
export function withLinksFromPage(disk: Disk, page: string, lines: Line[]): Line[] {
  const folder = posix.dirname(page);
  if (lines.every(({ file }) => posix.dirname(file) === folder)) return lines;

  function targetOf(file: string, url: string): string | undefined {
    const path = /^[/@~]/.test(url) ? undefined : resolveLink(file, url)?.path;
    return path && ENDINGS.some((ending) => disk.has(path.replace(/\.html$/, '') + ending))
      ? path
      : undefined;
  }
  function fromPage({ file, hasOwnLinks }: Line, url: string): string {
    const target = hasOwnLinks || !targetOf(page, url) ? targetOf(file, url) : undefined;
    if (!target) return url;
    const way = relative(resolve(disk.folder, folder), resolve(disk.folder, target)).replaceAll(sep, '/');
    return (way.startsWith('../') ? '' : './') + encodePath(way) + url.replace(/^[^#?]*/, '');
  }
  const inCode = codeIn(lines);
  return lines.map((line) => {
    if (posix.dirname(line.file) === folder || inCode.has(line)) return line;
    const text = line.text.replace(ADDRESS, (written, lead?: string, url?: string) =>
      lead && url ? lead + fromPage(line, url) : written,
    );
    return { ...line, text };
  });
}
