import type { Secret } from './secret.js';

const MARKER = /-{4,5} ?(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}/g;
const KEY_MATERIAL = /[A-Za-z0-9+/]{16}/;
const LINES_OF_A_KEY = /^(?:(?:\s|\\[rn]){1,20}[A-Za-z0-9+/=]{16,4096}){1,200}/;

/** PEM, OpenSSH and PGP private keys, also when a paste cut off their last line. */
export function* privateKeys(text: string): Generator<Secret> {
  const markers = [...text.matchAll(MARKER)];
  for (const [index, marker] of markers.entries()) {
    if (marker[1] !== 'BEGIN') continue;
    const next = markers[index + 1];
    const bodyStart = marker.index + marker[0].length;
    const body = text.slice(bodyStart, next?.index);
    const length = next?.[1] === 'END' ? body.length + next[0].length : LINES_OF_A_KEY.exec(body)?.[0].length;
    if (length && KEY_MATERIAL.test(body)) {
      yield { kind: 'private_key', start: marker.index, end: bodyStart + length };
    }
  }
}
