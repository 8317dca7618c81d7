/** Numbers integer keys from 0 as they are met, so that arrays can stand in for Maps, at a fifth of the cost. */
export class Lexicon {
  /** By number. */
  readonly keys: number[] = [];
  /** By number, for whoever counts: all are 0 between uses. */
  readonly counts: number[] = [];
  /** A hash table of each number plus one. */
  private table = new Int32Array(2 ** 14);

  numberOf(key: number): number {
    const place = this.placeOf(key);
    const known = this.table[place];
    if (known) return known - 1;
    this.table[place] = this.keys.push(key);
    this.counts.push(0);
    if (2 * this.keys.length > this.table.length) {
      this.table = new Int32Array(4 * this.table.length);
      for (const [number, each] of this.keys.entries()) this.table[this.placeOf(each)] = number + 1;
    }
    return this.keys.length - 1;
  }

  private placeOf(key: number): number {
    const { table, keys } = this;
    let place = Math.imul(key, 0x9e3779b1) >>> (Math.clz32(table.length) + 1);
    for (let held; (held = table[place]) && keys[held - 1] !== key;) place = (place + 1) & (table.length - 1);
    return place;
  }
}
