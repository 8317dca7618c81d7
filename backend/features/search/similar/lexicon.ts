/** The different keys of one text, by their numbers, each with how often it occurs. */
export interface Bag {
  numbers: Int32Array;
  counts: Int32Array;
}

/** Counts the keys of one text after another. It numbers them from 0, so that arrays can stand in for Maps. */
export class Lexicon {
  /** By number. */
  readonly keys: number[] = [];
  /** A hash table of each number plus one. */
  private readonly table: Int32Array;
  /** By number: its last place in the bags, plus one. */
  private readonly places: Int32Array;
  /** All bags, end to end. */
  private readonly bags: Bag;
  private start = 0;
  private end = 0;

  /** `room` is at least the sum of the bags' sizes. */
  constructor(room: number) {
    this.table = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * room + 2)));
    this.places = new Int32Array(room);
    this.bags = { numbers: new Int32Array(room), counts: new Int32Array(room) };
  }

  add(key: number, times: number): void {
    const { places, bags } = this;
    const number = this.numberOf(key);
    let place = (places[number] ?? 0) - 1;
    if (place < this.start) {
      bags.numbers[(place = this.end++)] = number;
      places[number] = this.end;
    }
    bags.counts[place] = (bags.counts[place] ?? 0) + times;
  }

  /** What was added since the last bag. */
  takeBag(): Bag {
    const { bags, start, end } = this;
    this.start = end;
    return { numbers: bags.numbers.subarray(start, end), counts: bags.counts.subarray(start, end) };
  }

  private numberOf(key: number): number {
    const { table, keys } = this;
    let at = Math.imul(key, 0x9e3779b1) >>> (Math.clz32(table.length) + 1);
    for (let held; (held = table[at]); at = (at + 1) & (table.length - 1))
      if (keys[held - 1] === key) return held - 1;
    return (table[at] = keys.push(key)) - 1;
  }
}
