import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';

/** Those in written/ are LibreOffice's, from samples/make.sh. */
export const sample = (name: string) => readFileSync(join(import.meta.dirname, 'samples', name));

export function zipOf(entries: Record<string, string | Buffer>) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(entries))
    zip.addBuffer(Buffer.from(content), name, { compressionLevel: 1 });
  zip.end();
  return buffer(zip.outputStream);
}

const SCHEMAS = 'http://schemas.openxmlformats.org';
const NAMESPACES = Object.entries({
  w: 'wordprocessingml/2006/main',
  wp: 'drawingml/2006/wordprocessingDrawing',
  m: 'officeDocument/2006/math',
  r: 'officeDocument/2006/relationships',
  p: 'presentationml/2006/main',
  a: 'drawingml/2006/main',
  c: 'drawingml/2006/chart',
  dgm: 'drawingml/2006/diagram',
}).map(([prefix, path]) => `xmlns:${prefix}="${SCHEMAS}/${path}"`);

export const part = (name: string, content: string) =>
  `<?xml version="1.0"?>\n<${name} ${NAMESPACES.join(' ')}>${content}</${name}>`;

/** Each target is its own id. */
export const relations = (...targets: string[]) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets
    .map(
      (to) =>
        `<Relationship Id="${to}" Type="t" Target="${to}"${to.includes('://') ? ' TargetMode="External"' : ''}/>`,
    )
    .join('')}</Relationships>`;

/** One page, with each text at its place in type of its size. */
export function pdfOf(
  texts: [text: string, x: number, y: number, size?: number][],
  font = '/Subtype/Type1/BaseFont/Helvetica',
) {
  const drawing = texts
    .map(([text, x, y, size = 10]) => `BT /F ${size} Tf ${x} ${y} Td (${text}) Tj ET`)
    .join('\n');
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F<</Type/Font${font}>>>>>>>>`,
    `<</Length ${drawing.length}>>stream\n${drawing}\nendstream`,
  ].map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`);
  return Buffer.from(`%PDF-1.4\n${objects.join('')}trailer\n<</Root 1 0 R>>\n%%EOF`);
}
