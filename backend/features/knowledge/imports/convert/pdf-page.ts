import { getDocumentProxy, getResolvedPDFJS } from 'unpdf';
import { packagePath } from '../../../../platform/package-root.js';

// What is used of PDF.js. The types that unpdf ships do not resolve in an ES module.
export interface Pdf {
  numPages: number;
  getPage: (number: number) => Promise<Page>;
  destroy: () => Promise<void>;
}

interface Page {
  getViewport: (options: { scale: number }) => { height: number; transform: number[] };
  getTextContent: () => Promise<{
    items: { str: string; transform: number[]; width: number; fontName: string }[];
  }>;
  getOperatorList: () => Promise<{ fnArray: number[]; argsArray: unknown[] }>;
  getAnnotations: () => Promise<{ subtype: string; contentsObj?: { str: string }; fieldValue?: unknown }[]>;
  commonObjs: { has: (id: string) => boolean; get: (id: string) => { name?: string } };
  cleanup: () => void;
}

interface PdfJs {
  OPS: Record<'save' | 'restore' | 'transform' | 'constructPath' | 'stroke' | 'closeStroke', number>;
  Util: { transform: (outer: number[], inner: number[]) => number[] };
}

/** Text on one baseline. `y` grows downwards. */
export interface Line {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  bold: boolean;
  monospace: boolean;
  /** Whether it lies where page headers and footers do. */
  marginal: boolean;
}

/** A drawn upright line, as tables have between their columns. */
export interface Rule {
  x: number;
  top: number;
  bottom: number;
}

export const CJK = /[\u3000-\u30FF\u3400-\u9FFF\uFF00-\uFFEF]/;

// PDF.js trims its font buffers with this method, which came with Node.js 21.
if (!('transferToFixedLength' in ArrayBuffer.prototype)) {
  Object.assign(ArrayBuffer.prototype, {
    transferToFixedLength(this: ArrayBuffer, length: number) {
      return this.slice(0, length);
    },
  });
}

const { OPS, Util } = (await getResolvedPDFJS()) as PdfJs;

// Without them, text in a Chinese, Japanese or Korean font that the file does not embed cannot be read.
const CHARACTER_MAPS = packagePath('dist/backend/cmaps');

export async function openPdf(bytes: Uint8Array): Promise<Pdf> {
  const options = {
    verbosity: 0,
    maxImageSize: 1,
    cMapUrl: `${CHARACTER_MAPS}/`,
    standardFontDataUrl: undefined,
  };
  return (await getDocumentProxy(new Uint8Array(bytes), options)) as Pdf;
}

export async function readPage(page: Page): Promise<{ pieces: Line[]; rules: Rule[]; annotated: boolean }> {
  const viewport = page.getViewport({ scale: 1 });
  const { items } = await page.getTextContent();
  // This also loads the fonts, whose names say what is bold.
  const rules = rulesOf(await page.getOperatorList(), viewport.transform);
  const pieces = items.flatMap(({ str, transform, width, fontName }) => {
    if (!str.trim()) return [];
    const [, , skew = 0, scale = 0, left = 0, y = 0] = Util.transform(viewport.transform, transform);
    const font = (page.commonObjs.has(fontName) && page.commonObjs.get(fontName).name) || '';
    return {
      text: str,
      left,
      right: left + width,
      y,
      size: Math.round(Math.hypot(skew, scale) * 2) / 2,
      bold: /bold|black|heavy|-medi$|cmbx/i.test(font),
      monospace: /mono(?!type)|monl|courier|consolas|menlo|cmtt/i.test(font) && !CJK.test(str),
      marginal: Math.abs(y / viewport.height - 0.5) > 0.41,
    };
  });
  const annotated = (await page.getAnnotations()).some(
    ({ subtype, contentsObj, fieldValue }) => subtype !== 'Link' && Boolean(contentsObj?.str || fieldValue),
  );
  page.cleanup();
  return { pieces, rules, annotated };
}

function rulesOf(
  { fnArray, argsArray }: Awaited<ReturnType<Page['getOperatorList']>>,
  matrix: number[],
): Rule[] {
  const saved: number[][] = [];
  return fnArray.flatMap((operator, index) => {
    if (operator === OPS.save) saved.push(matrix);
    if (operator === OPS.restore) matrix = saved.pop() ?? matrix;
    if (operator === OPS.transform) matrix = Util.transform(matrix, argsArray[index] as number[]);
    if (operator !== OPS.constructPath) return [];

    const [paint, , box] = argsArray[index] as [number, unknown, Iterable<number> | null];
    const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = box ?? [];
    const [, , , , left = 0, from = 0] = Util.transform(matrix, [1, 0, 0, 1, x1, y1]);
    const [, , , , right = 0, to = 0] = Util.transform(matrix, [1, 0, 0, 1, x2, y2]);
    const outlined = paint === OPS.stroke || paint === OPS.closeStroke;
    if (Math.abs(to - from) < 5 || (Math.abs(right - left) > 3 && !outlined)) return [];
    return [left, right].map((x) => ({ x, top: Math.min(from, to), bottom: Math.max(from, to) }));
  });
}
