import { Lexicon, type Bag } from './lexicon.js';
import { stretchesOf, type Stretch } from './sketch.js';

const OPENING_TERMS = 32;
const OPENING_LETTERS = 340;
export const TITLE_REPEATS = 6;
const SPACE = 32;

/** A post as the ranker sees it. */
export interface Profile {
  terms: Bag;
  /** Runs of four letters, which match across spellings: `name node`, `NameNode`, `namenodes`. */
  fragments: Bag;
}

const DAMPENED = Array.from({ length: 64 }, (_, count) => 1 + Math.log(count));
export const dampened = (count: number): number => DAMPENED[count] ?? 1 + Math.log(count);

/** Makes profiles whose keys are numbered alike. */
export class Profiler {
  readonly terms: Lexicon;
  readonly fragments: Lexicon;

  /** `template` holds the keys of the lines to leave out. */
  constructor(
    sketches: Buffer[],
    private readonly template: ReadonlySet<number>,
  ) {
    this.terms = new Lexicon(sketches.reduce((sum, { length }) => sum + (length >> 2), 0));
    this.fragments = new Lexicon(sketches.length * 2 * OPENING_LETTERS);
  }

  profileOf(sketch: Buffer): Profile {
    const stretches = stretchesOf(sketch);
    const [title, body] = [
      stretches.slice(0, 1),
      stretches.slice(1).filter(({ key }) => !this.template.has(key)),
    ];
    this.addTerms(sketch, title, TITLE_REPEATS);
    this.addTerms(sketch, body, 1, OPENING_TERMS);
    this.addFragments(sketch, title, TITLE_REPEATS / 2);
    this.addFragments(sketch, body, 1);
    return { terms: this.terms.takeBag(), fragments: this.fragments.takeBag() };
  }

  titleOf(sketch: Buffer): Bag {
    this.addTerms(sketch, stretchesOf(sketch).slice(0, 1), TITLE_REPEATS);
    return this.terms.takeBag();
  }

  /** The first `opening` count once more. */
  private addTerms(sketch: Buffer, stretches: Stretch[], times: number, opening = 0): void {
    for (const { codes, letters } of stretches) {
      for (let at = codes; at < letters; at += 4)
        this.terms.add(sketch.readInt32LE(at), opening-- > 0 ? times + 1 : times);
    }
  }

  /** A fragment is packed into one small integer, seven bits to a letter, which makes it cheap to count. */
  private addFragments(sketch: Buffer, stretches: Stretch[], times: number): void {
    let packed = SPACE;
    let read = 1;
    for (const { letters, end } of stretches) {
      for (let at = letters; at < end && read < OPENING_LETTERS; at++) {
        packed = ((packed << 7) | ((sketch[at] ?? 0) & 0x7f)) & 0xfffffff;
        if (++read >= 4) this.fragments.add(packed, times);
      }
    }
  }
}
