const written = new WeakMap<object, Json>();

interface Json {
  text: string;
  bytes: number;
}

/** A result as JSON. It is written once, for measuring and for sending, so the result must not change afterwards. */
export function jsonOf(result: object): Json {
  const known = written.get(result);
  if (known) return known;
  const text = JSON.stringify(result);
  const json = { text, bytes: Buffer.byteLength(text) };
  written.set(result, json);
  return json;
}
