// Puts into a page what its generator would have taken from other files, and remembers where each line came from.
import { posix } from 'node:path';
import { isRecord } from '../../../core/index.js';
import { decodeText } from '../../../platform/text.js';
import { isMarkdownPath, plainLines, textOf } from '../../documents/store/index.js';
import type { Disk } from './disk.js';
import { bodyLines, codeIn, linesOf, partOf, type Line } from './lines.js';
import type { Site } from './sites/site.js';

const DEEPEST = 8;
const MAY_INCLUDE = /8<|<<<|@include|\{[!%{]|^import\s/m;
const SNIPPET = /^(\s*)-+8<-+(?:\s+(["'])(.+)\2)?\s*$/;
const SNIPPET_MARK = /-+8<-+\s+\[\s*(start|end)\s*:/;
const OTHER_MKDOCS =
  /^(?<before>.*?)(?:\{!-?>?\s*(?<plain>\S+?)\s*(?:(?:ln:|lines=)(?<ranges>[\d, -]+?)\s*)?-?!\}|\{%-?\s*include(?:-markdown)?\s+["'](?<quoted>[^"']+)["'](?<options>.*?)-?%\})(?<after>.*)$/;
const OPTION = /([\w-]+)=(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([\w-]+))/g;
const LONGEST_DIRECTIVE = 20;
const VITEPRESS_TEXT = /<!--\s*@include:\s*([^<>]{1,500}?)\s*-->/;
const VITEPRESS_CODE = /^(\s*)<<<\s+([^\s#{[]+)(?:#([\w-]+))?\s*(?:\{([^}]*)\})?\s*(\[.*\])?\s*$/;
const IMPORT = /^import\s+(\w+)\s+from\s+["'](!*raw-loader!)?((?:\.{1,2}|@site)\/[^"']+?)(\?raw)?["'];?\s*$/;

export class Includes {
  /** Those whose file is not there. */
  readonly missing: { at: Line; target: string }[] = [];
  /** The files that were taken in. */
  readonly used = new Set<string>();
  private room: number;

  constructor(
    private readonly disk: Disk,
    private readonly site: Site,
    limit: number,
  ) {
    this.room = 2 * limit;
  }

  /** The body of a page, line by line. */
  expand(lines: Line[]): Line[] {
    const appended = this.site.snippets?.appended.flatMap((at) => [
      { ...at, text: '' },
      ...this.snippet(at, at.text, []),
    ]);
    return [...this.expandIn(lines, []), ...(appended ?? [])];
  }

  private expandIn(lines: Line[], above: string[]): Line[] {
    const text = lines.map((line) => line.text).join('\n');
    if (!MAY_INCLUDE.test(text)) return lines;
    const inCode = codeIn(lines);
    const { generator, variables } = this.site;
    const imports = new Map<string, string>();
    const consumed = new Set<Line>();
    let isListing = false;

    const expandLine = (line: Line, index: number): Line | Line[] => {
      if (consumed.has(line)) return [];
      // MkDocs and VitePress put files into blocks of code too. Elsewhere, that is an example of the syntax.
      const isExample = inCode.has(line);
      const [snippet, indent = '', , name] =
        (generator === 'MkDocs' || !isExample ? SNIPPET.exec(line.text) : null) ?? [];
      if (snippet && !name) isListing = !isListing;
      if (snippet) return name ? indented(indent, this.snippet(line, name, above)) : [];
      if (isListing)
        return line.text.trim()
          ? indented(/^\s*/.exec(line.text)?.[0] ?? '', this.snippet(line, line.text.trim(), above))
          : line;
      if (generator === 'MkDocs' && /^\s*;+-+8<-+/.test(line.text))
        return { ...line, text: line.text.replace(';', '') };
      const directive = directiveAt(lines, index);
      const taken = generator === 'MkDocs' ? this.otherMkdocs(line, directive, above) : undefined;
      if (taken && this.missing.at(-1)?.at !== line) for (const part of directive) consumed.add(part);
      const included =
        taken ??
        (generator === 'VitePress' || !(isExample || line.text.includes('`'))
          ? this.vitepressText(line, above)
          : undefined) ??
        (isExample ? undefined : (this.vitepressCode(line) ?? this.mdx(line, imports, above)));
      return included ?? (variables ? { ...line, text: filledIn(line.text, variables) } : line);
    };
    // A line whose file is missing stays as it was written.
    return lines.flatMap((line, index) => {
      const expanded = expandLine(line, index);
      return this.missing.at(-1)?.at === line ? line : expanded;
    });
  }

  /** Looks beside the file that asks, and then in `bases`. A file that takes itself in counts as missing. */
  private open(at: Line, target: string, above: string[], bases: string[] = []): Line[] | undefined {
    const { disk, site } = this;
    const rooted = /^(@site|@|~)?\//.exec(target)?.[0];
    const homes = rooted
      ? [site.home, site.pages, disk.top]
      : [...bases, posix.dirname(at.file), site.pages, disk.top];
    const file = disk.firstOpen(homes.map((home) => disk.name(home, target.slice(rooted?.length))));
    if (file === undefined || above.includes(file) || above.length > DEEPEST) {
      this.missing.push({ at, target });
      return undefined;
    }
    // Files that take each other in many times grow fast: reading refuses once the page could not be stored.
    const bytes = disk.read(file, this.room);
    this.room -= bytes.length + 100;
    this.used.add(file);
    const text = plainLines(decodeText(bytes).text).replace(/\n$/, '');
    return isMarkdownPath(file) ? bodyLines(file, text) : linesOf(file, text);
  }

  private nested(lines: Line[] | undefined, at: Line, above: string[]): Line[] {
    return lines ? this.expandIn(lines, [...above, at.file]) : [];
  }

  private part(at: Line, target: string, lines: Line[] | undefined, region?: string): Line[] | undefined {
    const part = lines && region ? partOf(lines, region) : lines;
    if (lines && !part) this.missing.push({ at, target });
    return part;
  }

  /** pymdownx.snippets: `file`, `file:3:9` or `file:section`. */
  private snippet(at: Line, target: string, above: string[]): Line[] {
    if (target.startsWith(';')) return [];
    const [, name = target, ranges, section] = /^(.+?)(?::([\d:,]+)|:([a-z][\w-]*))?$/i.exec(target) ?? [];
    const lines = this.part(at, target, this.open(at, name, above, this.site.snippets?.bases), section);
    const chosen =
      lines && (ranges?.split(',').flatMap((range) => between(lines, range.split(':'))) ?? lines);
    return this.nested(
      chosen?.filter(({ text }) => !SNIPPET_MARK.test(text)),
      at,
      above,
    );
  }

  /** markdown-include and mkdocs-include-markdown-plugin. */
  private otherMkdocs(at: Line, directive: Line[], above: string[]): Line[] | undefined {
    const written = directive.map(({ text }) => text).join(' ');
    const found = written.length < 2000 ? OTHER_MKDOCS.exec(written)?.groups : undefined;
    const { before = '', plain, ranges, quoted, options = '', after = '' } = found ?? {};
    const target = plain ?? quoted;
    if (!target || before.includes('`')) return undefined;
    const given = new Map(
      [...options.matchAll(OPTION)].map(([, name, ...values]) => [
        name,
        values
          .join('')
          .replaceAll('\\n', '\n')
          .replace(/\\(["'])/g, '$1'),
      ]),
    );
    // Only a name that starts with ./ or ../ is meant from the including file.
    const bases = plain ? [this.site.home] : target.startsWith('.') ? [] : [this.site.pages];
    const whole = this.open(at, target, above, bases) ?? [];
    const chosen = ranges
      ?.split(/[, ]+/)
      .flatMap((range) => between(whole, [range, range].join('-').split('-')));
    const part = betweenMarks(chosen ?? whole, given.get('start'), given.get('end'));
    if (!part && whole.length > 0) this.missing.push({ at, target: `${target} ${options.trim()}` });
    const hasOwnLinks = !plain && given.get('rewrite-relative-urls') !== 'false';
    const own = part?.map((line) => ({ ...line, hasOwnLinks }));
    const lines = withHeadingsMoved(this.nested(own, at, above), Number(given.get('heading-offset')) || 0);
    return before.trim()
      ? spliced(at, before, lines, after)
      : indented(before, spliced(at, '', lines, after));
  }

  private vitepressText(at: Line, above: string[]): Line[] | undefined {
    const found = VITEPRESS_TEXT.exec(at.text);
    if (!found) return undefined;
    const [, name = '', region, range] = /^(.+?)(?:#([^#{]+))?(?:\{(\d*,\d*)\})?$/.exec(found[1] ?? '') ?? [];
    const part = this.part(at, found[1] ?? '', this.open(at, name, above), region);
    const lines = this.nested(part && range ? between(part, range.split(',')) : part, at, above);
    const [before, after] = [at.text.slice(0, found.index), at.text.slice(found.index + found[0].length)];
    const rest = { ...at, text: after };
    const [next = rest, ...more] = this.vitepressText(rest, above) ?? [];
    return [...spliced(at, before, lines, next.text), ...more];
  }

  private vitepressCode(at: Line): Line[] | undefined {
    const [found, indent = '', name = '', region, options = '', title] = VITEPRESS_CODE.exec(at.text) ?? [];
    if (!found) return undefined;
    const lines = this.part(at, `${name}#${region}`, this.open(at, name, []), region);
    const [, marked, language] = /^([\d,-]*)\s*([^\s:]*)/.exec(options) ?? [];
    const info = `${language || posix.extname(name).slice(1)}${marked ? `{${marked}}` : ''} ${title ?? `[${posix.basename(name)}]`}`;
    return lines && indented(indent, fenced(at, info, lines));
  }

  /** A partial, a file shown as code, or a picture, each imported under a name. */
  private mdx(at: Line, imports: Map<string, string>, above: string[]): Line[] | undefined {
    const [, imported, loader, target, raw] = IMPORT.exec(at.text) ?? [];
    if (imported && target && (loader ?? raw ?? !/(^|\/)[^.]*$|\.([jt]sx?|vue|css|json)$/.test(target)))
      imports.set(imported, target);
    if (imports.size === 0 || imported) return undefined;

    const [, indent = '', tag = '', attributes = '', child = ''] =
      /^(\s*)<(\w+)((?:\s+\w+(?:=(?:"[^"]*"|'[^']*'|\{[^}]*\}))?)*)\s*(?:\/>|>\s*(?:\{(\w+)\})?\s*<\/\2>)\s*$/.exec(
        at.text,
      ) ?? [];
    const props = new Map(
      [...attributes.matchAll(/(\w+)=\{?(["'])(.*?)\2/g)].map(([, name, , value]) => [name, value]),
    );
    const [partial, code] = [imports.get(tag), imports.get(child)];
    if (partial && isMarkdownPath(partial)) {
      const lines = this.open(at, partial, above)?.map((line) => ({
        ...line,
        hasOwnLinks: true,
        text: line.text.replace(/\{props\.(\w+)\}/g, (written, name: string) => props.get(name) ?? written),
      }));
      const blank = { ...at, text: '' };
      return [blank, ...indented(indent, this.nested(lines, at, above)), blank];
    }
    const info = `${props.get('language') ?? ''}${props.has('title') ? ` title="${props.get('title')}"` : ''}`;
    if (code) return indented(indent, fenced(at, info, this.open(at, code, []) ?? []));
    const text = at.text.replace(/\b(src|href)=\{(\w+)\}/g, (written, name: string, value: string) =>
      imports.has(value) ? `${name}="${imports.get(value)}"` : written,
    );
    return [{ ...at, text }];
  }
}

/** The line, with those that follow if a `{% include` goes on there. */
function directiveAt(lines: Line[], index: number): Line[] {
  const opens = /\{%-?\s*(?:$|include)/.test(lines[index]?.text ?? '');
  const following = lines.slice(index, index + (opens ? LONGEST_DIRECTIVE : 1));
  return following.slice(0, Math.max(1, following.findIndex(({ text }) => text.includes('%}')) + 1));
}

/** What follows the mark `start` and comes before `end`. Nothing if one of them is not there. */
function betweenMarks(lines: Line[], start = '', end = ''): Line[] | undefined {
  const text = lines.map((line) => line.text).join('\n');
  const from = text.indexOf(start) + start.length;
  const to = end ? text.indexOf(end, from) : text.length;
  if (from < start.length || to < 0) return undefined;
  const skipped = text.slice(0, from).split('\n').length - 1;
  const part = text.slice(from, to).split('\n');
  return lines
    .slice(skipped, skipped + part.length)
    .map((line, index) => ({ ...line, text: part[index] ?? '' }));
}

function withHeadingsMoved(lines: Line[], offset: number): Line[] {
  const inCode = offset ? codeIn(lines) : undefined;
  const moved = (marks: string): string => '#'.repeat(Math.min(6, Math.max(1, marks.length + offset)));
  return lines.map((line) =>
    !inCode || inCode.has(line) ? line : { ...line, text: line.text.replace(/^#{1,6}(?= )/, moved) },
  );
}

/** Puts lines where a directive stood, between the texts that were around it. */
function spliced(at: Line, before: string, lines: Line[], after: string): Line[] {
  const joined = lines.length > 0 ? lines : [{ ...at, text: '' }];
  return joined.map((line, index) => ({
    ...line,
    text: (index === 0 ? before : '') + line.text + (index === joined.length - 1 ? after : ''),
  }));
}

const indented = (indent: string, lines: Line[]): Line[] =>
  lines.map((line) => ({ ...line, text: line.text && indent + line.text }));

/** Both ends count from 1 and belong to it. Either may be empty. */
const between = (lines: Line[], [from, to]: string[]): Line[] =>
  lines.slice(Math.max(0, Number(from) - 1), Number(to) || undefined);

function fenced(at: Line, info: string, lines: Line[]): Line[] {
  const longest = lines.reduce(
    (most, { text }) => Math.max(most, /^\s*(`*)/.exec(text)?.[1]?.length ?? 0),
    2,
  );
  const fence = '`'.repeat(longest + 1);
  return [{ ...at, text: fence + info }, ...lines, { ...at, text: fence }];
}

/** `{{ version }}`, from the `extra` of mkdocs.yml. Any other template stays as it was written. */
const filledIn = (text: string, variables: Record<string, unknown>): string =>
  text.replace(/\{\{\s*([\w.]+)\s*\}\}/g, (written, name: string) => {
    const value = name
      .split('.')
      .reduce<unknown>((held, key) => (isRecord(held) ? held[key] : undefined), variables);
    return textOf(value) ?? written;
  });
