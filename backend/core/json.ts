const WRITTEN = Symbol('JSON');

interface Json {
  text: string;
  bytes: number;
}

/** A result as JSON. It is written once, for measuring and for sending, so the result must not change afterwards. */
export function jsonOf(result: object & { [WRITTEN]?: Json }): Json {
  if (result[WRITTEN]) return result[WRITTEN];
  const text = JSON.stringify(result);
  const value = { text, bytes: Buffer.byteLength(text) };
  // Not in a WeakMap, whose values outlive their keys until the next full collection.
  Object.defineProperty(result, WRITTEN, { value });
  return value;
}
