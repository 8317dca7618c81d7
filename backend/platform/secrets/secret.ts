/** A stretch of text that seems to be a secret; `end` is exclusive. */
export interface Secret {
  kind: string;
  start: number;
  end: number;
}
