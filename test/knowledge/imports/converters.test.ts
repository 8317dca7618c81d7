import { expect, test } from 'vitest';
import { convertDocx } from '../../../backend/features/knowledge/imports/convert/docx.js';
import { convertHtml } from '../../../backend/features/knowledge/imports/convert/html.js';
import { convertPptx } from '../../../backend/features/knowledge/imports/convert/pptx.js';
// As built, beside its character maps.
import { convertPdf } from '../../../dist/backend/features/knowledge/imports/convert/pdf.js';
import { part, pdfOf, relations, sample, zipOf } from './office.js';

const limits = { expanded_bytes: 2 ** 20 };
const blocks = (...texts: string[]) => `${texts.join('\n\n')}\n`;

const points = (...values: string[]) =>
  values.map((value, index) => `<c:pt idx="${index}"><c:v>${value}</c:v></c:pt>`).join('');
const CHART = part(
  'c:chartSpace',
  `<c:title><a:p><a:r><a:t>Uptime</a:t></a:r></a:p></c:title><c:ser><c:tx>${points('North')}</c:tx>
   <c:cat>${points('May', 'June')}</c:cat><c:val><c:formatCode>0.0%</c:formatCode>${points('0.995', '0.07')}</c:val></c:ser>`,
);
const CHART_AS_TEXT = 'Uptime\n\n| | North |\n| - | - |\n| May | 99.5% |\n| June | 7% |';
const SHOWN_CHART = '<a:graphicData><c:chart r:id="chart.xml"/></a:graphicData>';
const tex = (text: string) => `<m:r><m:t>${text}</m:t></m:r>`;
const EQUATION = `<m:oMath>${tex('t=')}<m:f><m:num>${tex('n')}</m:num><m:den><m:sSup><m:e>${tex('k')}</m:e><m:sup>${tex('2')}</m:sup></m:sSup></m:den></m:f></m:oMath>`;

test('a Word file keeps its numbers, exponents, equations, fields and charts, and names its picture', async () => {
  const run = (text: string, style = '') => `<w:r><w:rPr>${style}</w:rPr><w:t>${text}</w:t></w:r>`;
  const item = (text: string, list = 1, depth = 0) =>
    `<w:p><w:pPr><w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${list}"/></w:numPr></w:pPr>${run(text)}</w:p>`;
  const level = (depth: number, format: string, label: string) =>
    `<w:lvl w:ilvl="${depth}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${label}"/></w:lvl>`;
  const file = await zipOf({
    'word/numbering.xml': part(
      'w:numbering',
      `<w:abstractNum w:abstractNumId="0">${level(0, 'decimal', '%1.')}${level(1, 'lowerLetter', '(%2)')}</w:abstractNum>
       <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
       <w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>`,
    ),
    'word/document.xml': part(
      'w:document',
      `<w:body>${item('Drain')}${item('Slowly', 1, 1)}${item('Stop')}
       <w:p>${run('Keep 10')}${run('6', '<w:vertAlign w:val="superscript"/>')}${run(' rows, where ')}${EQUATION}</w:p>
       ${item('Start')}<w:p><w:fldSimple w:instr="DATE">${run('1 May')}</w:fldSimple></w:p>${item('Anew', 2)}
       <w:p><w:r><w:drawing><wp:inline>${SHOWN_CHART}</wp:inline></w:drawing></w:r></w:p>
       <w:p><w:r><w:drawing><wp:inline><a:blip/></wp:inline></w:drawing></w:r></w:p></w:body>`,
    ),
    'word/_rels/document.xml.rels': relations('chart.xml'),
    'word/chart.xml': CHART,
  });

  expect(await convertDocx(file, limits)).toEqual({
    markdown: blocks(
      '1. Drain\n   - (a) Slowly\n2. Stop',
      'Keep 10⁶ rows, where $t=\\frac{n}{k^{2}}$',
      '3. Start',
      '1 May',
      '1. Anew',
      CHART_AS_TEXT,
    ),
    leftOut: new Set(['pictures']),
  });
});

test('slides keep their charts, diagrams, numbers, links and struck text, and name a video', async () => {
  const run = (text: string, style = '<a:rPr/>') => `<a:r>${style}<a:t>${text}</a:t></a:r>`;
  const step = (text: string) =>
    `<a:p><a:pPr><a:buAutoNum type="arabicPeriod" startAt="4"/></a:pPr>${run(text)}</a:p>`;
  const file = await zipOf({
    'ppt/presentation.xml': part('p:presentation', '<p:sldId r:id="slide.xml"/>'),
    'ppt/_rels/presentation.xml.rels': relations('slide.xml'),
    'ppt/slide.xml': part(
      'p:sld',
      `<p:sp>${step('Drain')}${step('Stop')}<a:p>${run('40', '<a:rPr strike="sngStrike"/>')}${run(' 10')}${run('6', '<a:rPr baseline="30000"/>')}
       ${run(' by ')}${EQUATION}${run(', see ')}${run('this', '<a:rPr><a:hlinkClick r:id="https://example.org/"/></a:rPr>')}</a:p></p:sp>
       ${SHOWN_CHART}<a:graphicData><dgm:relIds r:dm="diagram.xml"/></a:graphicData><p:pic><a:videoFile/></p:pic>`,
    ),
    'ppt/_rels/slide.xml.rels': relations('chart.xml', 'diagram.xml', 'https://example.org/'),
    'ppt/chart.xml': CHART,
    'ppt/diagram.xml': part('dgm:dataModel', `<a:p>${run('Plan')}</a:p><a:p>${run('Ship')}</a:p>`),
  });

  expect(await convertPptx(file, limits)).toEqual({
    markdown: blocks(
      '4. Drain\n5. Stop',
      '~~40~~ 10⁶ by $t=\\frac{n}{k^{2}}$, see [this](https://example.org/)',
      CHART_AS_TEXT,
      'Plan',
      'Ship',
    ),
    leftOut: new Set(['objects']),
  });
});

test('a web page keeps its asides, tabs and folded parts, drops its menus, and names what it hides', () => {
  const page = `<aside><a href="/a">Home</a> <a href="/b">Blog</a></aside><main>
    <ul role="tablist"><li role="tab">npm<li role="tab">Yarn</ul>
    <div role="tabpanel">Use npm.</div><div role="tabpanel" hidden>Use Yarn.</div>
    <div role="tablist"><button role="tab" aria-controls="w">Windows</button></div>
    <div id="w" role="tabpanel" aria-hidden="true">Use winget.</div>
    <div class="tabbed-set"><input type="radio" checked><div class="tabbed-labels"><label>Linux</label></div>
      <div class="tabbed-content"><div>Use apt.</div></div></div>
    <h2><button aria-controls="why">Why?</button></h2><div id="why" hidden>For speed.</div>
    <p hidden>Copied!</p><iframe src="/film"></iframe></main>
    <aside>Never on Fridays.</aside><div class="footer"><p>All rights reserved</p></div>`;

  expect(convertHtml(page)).toMatchObject({
    markdown: blocks(
      '**npm**',
      'Use npm.',
      '**Yarn**',
      'Use Yarn.',
      '**Windows**',
      'Use winget.',
      '**Linux**',
      'Use apt.',
      '## Why?',
      'For speed.',
      'Never on Fridays.',
    ),
    leftOut: new Set(['hidden', 'objects']),
  });
  expect(convertHtml('<p>Deploy.</p><aside>Not <a href="/f">today</a>.</aside>').markdown).toBe(
    blocks('Deploy.', 'Not [today](/f).'),
  );
});

test('a PDF gives what is drawn twice once, mends broken words, and keeps exponents and numbers', async () => {
  const file = pdfOf([
    ['Mind the gap', 50, 700],
    ['Mind the gap', 50.3, 700],
    ['Before the night run, every clerk must check the whole configu-', 50, 650],
    ['ration of the ledger, and then put each of the replicas into read-', 50, 638],
    ['only mode.', 50, 626],
    ['Keep 10', 50, 580],
    ['6', 87.3, 584, 7],
    ['1. Drain', 50, 540],
    ['5. Stop', 50, 528],
    ['Keep 10', 50.4, 579.6],
  ]);

  expect((await convertPdf(file)).markdown).toBe(
    blocks(
      'Mind the gap',
      'Before the night run, every clerk must check the whole configuration of the ledger, and then put each of the replicas into read-only mode.',
      'Keep 10⁶',
      '1. Drain',
      '5) Stop',
    ),
  );
});

test('files that LibreOffice wrote keep their headings, lists and tables, also across pages', async () => {
  const rows = Array.from({ length: 80 }, (_, row) => `| Account ${row} | ${row * 7} | open |`);
  const ledger = blocks(
    'words from Oslo to Rome and Lima '.repeat(250).trim(),
    rows.toSpliced(1, 0, '| - | - | - |').join('\n'),
  );
  const whole = (name: string) => ({ markdown: String(sample(name)), leftOut: new Set() });

  expect(await convertDocx(sample('written/runbook.docx'), limits)).toEqual(whole('runbook.md'));
  expect(await convertPdf(sample('written/runbook.pdf'))).toMatchObject(whole('runbook.md'));
  expect(await convertPptx(sample('written/briefing.pptx'), limits)).toEqual(whole('briefing.md'));
  expect((await convertPdf(sample('written/ledger.pdf'))).markdown).toBe(ledger);
});

test('an encrypted, a truncated, a misnamed and a swollen file each fail with their cause', async () => {
  const failure = (converting: Promise<unknown>) => converting.catch(({ reason }) => reason);
  const lockedOffice = Buffer.concat([
    Buffer.from('d0cf11e0a1b11ae1', 'hex'),
    Buffer.from('EncryptedPackage', 'utf16le'),
  ]);
  const swollen = await zipOf({ 'word/document.xml': Buffer.alloc(limits.expanded_bytes + 1) });

  expect(await failure(convertPdf(sample('written/locked.pdf')))).toBe('encrypted');
  expect(await failure(convertDocx(lockedOffice, limits))).toBe('encrypted');
  expect(await failure(convertPdf(sample('written/runbook.pdf').subarray(0, 20_000)))).toBe('damaged');
  expect(await failure(convertDocx(sample('written/briefing.pptx'), limits))).toBe('wrong_format');
  expect(await failure(convertDocx(swollen, limits))).toBe('expands_too_far');
});

test.each([
  ['STSong-Light', 'GBK-EUC-H', 'GB1', 'd6d0cec4', '中文'],
  ['STSong-Light', 'UniGB-UCS2-H', 'GB1', '4e2d6587', '中文'],
  ['HeiseiMin-W3', '90ms-RKSJ-H', 'Japan1', '93fa967b', '日本'],
])(
  'a PDF in %s with %s, which it does not embed, keeps its text',
  async (name, encoding, ordering, hex, text) => {
    const font = `/Subtype/Type0/BaseFont/${name}/Encoding/${encoding}/DescendantFonts[<</Type/Font/Subtype/CIDFontType0
    /BaseFont/${name}/CIDSystemInfo<</Registry(Adobe)/Ordering(${ordering})/Supplement 2>>/FontDescriptor<</FontName/${name}/Flags 6>>>>]`;
    const escaped = [...Buffer.from(hex, 'hex')]
      .map((byte) => `\\${byte.toString(8).padStart(3, '0')}`)
      .join('');

    expect((await convertPdf(pdfOf([[escaped, 50, 400]], font))).markdown).toBe(blocks(text));
  },
);

test('a PDF’s list that is numbered without dots is a list, and codes beside their meanings are a table', async () => {
  const rows = (...numbers: string[]) =>
    convertPdf(
      pdfOf(
        numbers.flatMap((number, row) => [
          [number, 50, 500 - 20 * row],
          ['Drain the queue', 110, 500 - 20 * row],
        ]),
      ),
    );

  expect((await rows('1', '2', '3')).markdown).toBe(
    '1. Drain the queue\n2. Drain the queue\n3. Drain the queue\n',
  );
  expect((await rows('200', '201', '202')).markdown).toContain('| 201 | Drain the queue |');
});
