import { getSchema } from '@tiptap/core';
import type { Node } from '@tiptap/pm/model';
import { Transform } from '@tiptap/pm/transform';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { editableOf, plainTextOf, renderMarkdown } from '../../dist/backend/platform/markdown/index.js';
import { looksLikeLog } from '../../web/src/lib/forum/composer/pasting.js';
import { originOf } from '../../web/src/lib/forum/composer/rich/origin.js';
import { extensions } from '../../web/src/lib/forum/composer/rich/schema.js';
import { writeMarkdown } from '../../web/src/lib/forum/composer/rich/write.js';
import { posts, realPosts } from '../platform/markdown/real-posts.js';

const schema = getSchema(extensions);
const WORD = 'zebra';

function open(text: string) {
  const editable = editableOf(text);
  const doc = schema.nodeFromJSON(editable);
  doc.check();
  const [source, origin] = [text.replace(/\r\n?/g, '\n'), originOf(doc, editable)];
  return { doc, source, origin, save: (edited: Node) => writeMarkdown(edited, source, origin) };
}

/** What a reader gets from a document, without the spaces and empty lines that Markdown does not keep. */
function shapeOf(node: Node): string {
  if (node.isText) {
    const marks = node.marks
      .filter(({ type, attrs }) => type.name !== 'link' || !/^https?:/.test(attrs.href))
      .map(({ type }) => type.name[0]);
    return node.text.replace(/\s/g, '').replace(/./gsu, marks.length ? `$&⟨${marks.join('')}⟩` : '$&');
  }
  if (node.isInline) return `⟨${node.attrs.source ?? node.attrs.src ?? 'br'}⟩`;
  const inside = node.children
    .map(shapeOf)
    .join('')
    .replace(/^(⟨br⟩)+|(⟨br⟩)+$/g, '');
  return inside || node.isLeaf ? `${node.type.name}(${inside})` : '';
}

/** Each paragraph: where it ends in the document, and the lines that hold it in the source. */
function paragraphsOf({ doc, origin }) {
  const spans = new Map();
  const note = (one, row?) => {
    spans.set(one.node, row ?? one);
    one.children.forEach((child) =>
      note(child, row ?? (one.node.type.name === 'tableRow' ? one : undefined)),
    );
  };
  note(origin);
  const found = [];
  doc.descendants((node, at) => {
    if (node.type.name === 'paragraph' && spans.has(node))
      found.push({ end: at + node.nodeSize - 1, span: spans.get(node) });
  });
  return found;
}

describe('a stored text', () => {
  const texts = process.env.EVERY_POST
    ? realPosts
    : posts.filter((_, at) => at % 8 === 0 || at >= posts.length - 10);

  test(
    'is saved as it was, and a word added to a paragraph changes only that paragraph',
    { timeout: 120_000 },
    () => {
      const faults = [];
      let edits = 0;
      texts.forEach((text, number) => {
        const opened = open(text);
        const { doc, source, save } = opened;
        // As the editor does, so that the text is put together from its blocks.
        if (
          save(new Transform(doc).insert(doc.content.size, schema.node('paragraph')).doc) !== source &&
          source.trim()
        )
          faults.push({ unchanged: source.slice(0, 300) });

        const all = paragraphsOf(opened);
        const some = process.env.EVERY_POST
          ? [0, number % all.length, all.length - 1]
          : [number % all.length];
        for (const { end, span } of all.filter((_, at) => some.includes(at))) {
          const edited = new Transform(doc).insert(end, schema.text(` ${WORD}`)).doc;
          const saved = save(edited);
          edits++;
          const isRestKept =
            saved.startsWith(source.slice(0, span.start)) && saved.endsWith(source.slice(span.end));
          if (!isRestKept || shapeOf(open(saved).doc) !== shapeOf(edited))
            faults.push({
              isRestKept,
              was: source.slice(span.start, span.end).slice(-400),
              now: saved.slice(span.start, saved.indexOf(WORD) + 40).slice(-440),
            });
        }
      });
      if (process.env.EVERY_POST)
        console.log(`${texts.length} posts, ${edits} edits, ${faults.length} faults`);
      expect(faults.slice(0, 12)).toEqual([]);
    },
  );

  test(
    'reads as it did in the editor after a block is added, split, wrapped or deleted',
    { timeout: 120_000 },
    () => {
      const edits = [
        (tr, $at) => tr.insert($at.after(), paragraph(WORD)),
        (tr, $at) => tr.insert($at.before(), paragraph(WORD)),
        (tr, $at) => tr.split($at.start() + Math.floor($at.parent.content.size / 2)),
        (tr, $at) => tr.wrap($at.blockRange(), [{ type: schema.nodes.blockquote }]),
        (tr, $at) => tr.delete($at.start(), $at.end()),
      ];
      // Two lists with nothing between them are one.
      const joined = (doc) =>
        shapeOf(doc)
          .replace(/\)(?:bullet|ordered)List\(/g, '')
          .replace(/(?:bullet|ordered)List|[()]/g, '');
      const faults = texts.flatMap((text, number) => {
        const opened = open(text);
        const all = paragraphsOf(opened).filter(({ span }) => span.node.isTextblock);
        if (all.length === 0) return [];
        const { end, span } = all[number % all.length];
        const edited = edits[number % edits.length](new Transform(opened.doc), opened.doc.resolve(end)).doc;
        const saved = opened.save(edited);
        const around = (whole) => whole.slice(Math.max(0, span.start - 120), span.start + 260);
        return joined(open(saved).doc) === joined(edited)
          ? []
          : { edit: number % edits.length, was: around(opened.source), now: around(saved) };
      });
      expect(faults.slice(0, 10)).toEqual([]);
    },
  );

  const paragraph = (text) => schema.node('paragraph', null, schema.text(text));
  const item = (text) => schema.node('listItem', null, paragraph(text));
  const after = (doc, text) => {
    let found;
    doc.descendants(
      (node, at) => void (node.isText && node.text.includes(text) && (found ??= doc.resolve(at))),
    );
    return found;
  };

  test.each([
    ['* _a_\n* b\n', (tr) => tr.insert(after(tr.doc, 'a').after(-1), item('new')), '* _a_\n* new\n* b\n'],
    ['1) a\n\n2) __b__', (tr) => tr.insert(1, item('new')), '1) new\n\n2) a\n\n3) __b__'],
    [
      '> 1. a\n>    b\n\nEnd',
      (tr) => tr.insert(after(tr.doc, 'a').after(), paragraph('new')),
      '> 1. a\n>    b\n>\n>    new\n\nEnd',
    ],
    ['- [ ] _a_\n- [x] b', (tr) => tr.setNodeAttribute(1, 'checked', true), '- [x] _a_\n- [x] b'],
    ['```js\nlog', (tr) => tr.insert(tr.doc.content.size, paragraph('new')), '```js\nlog\n```\n\nnew'],
    [
      '- a\n\nGone\n\n    code',
      (tr) => tr.delete(after(tr.doc, 'Gone').before(), after(tr.doc, 'Gone').after()),
      '- a\n\n```\ncode\n```',
    ],
    [
      '_one_ 2*3\n\\@ana [a][r] $x^2$ two\n\n[r]: /x',
      (tr) => tr.insert(after(tr.doc, 'two').end(), schema.text('!')),
      '_one_ 2*3\n\\@ana [a][r] $x^2$ two!\n\n[r]: /x',
    ],
    [
      'a|b\n-|-:\n_c_|d\ne | f',
      (tr) => tr.insert(after(tr.doc, 'd').end(), schema.text('|')),
      'a|b\n-|-:\n| _c_ | d\\| |\ne | f',
    ],
  ])('%j keeps its spelling around an edit', (text, edit, saved) => {
    const { doc, save } = open(text);
    expect(save(edit(new Transform(doc)).doc)).toBe(saved);
  });
});

describe('what is typed', () => {
  const typed = (...lines: string[]) =>
    writeMarkdown(
      schema.node(
        'doc',
        null,
        schema.node(
          'paragraph',
          null,
          lines.flatMap((line) => [schema.text(line), schema.node('hardBreak')]),
        ),
      ),
    );

  test.each([
    [String.raw`C:\Users\mary\_backup_\*.nim`],
    [String.raw`\\server\share\ and <a file name>, <b>, &amp; and :smile:`],
    ['Hello', '-----'],
    ['a | b', '--|--'],
    ['# 1', '> 2', '- 3', '4. $a^2$', '[ERROR]: /var/log'],
  ])('%s shows as typed', async (...lines) => {
    const html = await renderMarkdown(typed(...lines), { forum: true });
    expect(html.match(/<\w+/g).filter((tag) => tag !== '<br')).toEqual(['<p']);
    expect(
      plainTextOf(typed(...lines), { forum: true })
        .replace(/\s+/g, ' ')
        .trim(),
    ).toBe(lines.join(' '));
  });

  test('plain words need no backslash', () => {
    const words = 'See https://example.com/a_b?c=1, @ana_b and #12: 2 * 3 < $5 (ok)! C:\\Users';
    expect(typed(words)).toBe(words);
  });

  test('comes back from the parser as it was, with any marks, in any block', () => {
    const pieces = [
      ...'*_`~[]()<>!#|\\$&:-+=."/ ',
      '  ',
      'a',
      'b1',
      '1.',
      '中',
      '，',
      '&lt;',
      '<b>',
      ':x:',
      'https://a.example/x ',
      '---',
    ];
    const text = fc
      .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 })
      .map((parts) => parts.join(''));
    const marks = fc.oneof(
      fc.constant([]),
      fc.subarray(['bold', 'italic', 'strike', 'code', 'link'], { maxLength: 3 }),
    );
    const run = fc.tuple(text, marks).map(([words, names]) =>
      schema.text(
        words,
        names.map((name) => schema.mark(name, { href: '/a_(b)' })),
      ),
    );
    const line = fc.array(
      fc.oneof(
        { arbitrary: run, weight: 5 },
        { arbitrary: fc.constant(schema.node('hardBreak')), weight: 1 },
      ),
      { maxLength: 5 },
    );
    const wrappers = [
      [],
      ['blockquote'],
      ['listItem', 'bulletList'],
      ['listItem', 'orderedList', 'blockquote'],
      ['tableCell', 'tableRow', 'table'],
    ];
    fc.assert(
      fc.property(line, fc.constantFrom(...wrappers), (content, around) => {
        const doc = [...around, 'doc'].reduce(
          (inner, name) => schema.node(name, null, inner),
          schema.node('paragraph', null, content),
        );
        const saved = writeMarkdown(doc);
        expect(shapeOf(open(saved).doc), saved).toBe(shapeOf(doc));
      }),
      { seed: 22, numRuns: process.env.EVERY_POST ? 20_000 : 1500 },
    );
  });
});

test.each([
  [true, 'Traceback (most recent call last):\n  File "a.py", line 3, in <module>\n    run()\nKeyError: 1'],
  [true, 'java.lang.NullPointerException\n\tat a.B.c(B.java:12)\n\tat a.B.main(B.java:3)'],
  [true, '2026-03-01 10:00:01 started\n2026-03-01 10:00:02 连接失败'],
  [true, 'panic: nil map\n\ngoroutine 1 [running]:\nmain.main()\n\t/src/main.go:8 +0x2c'],
  [false, 'Hello,\nit failed at 10:00:01 with an ERROR.\nCan you help?\nThanks'],
  [false, 'Steps:\n  - open it\n  - close it'],
])('a log: %s, %j', (isLog, text) => expect(looksLikeLog(text)).toBe(isLog));
