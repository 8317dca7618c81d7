// Adds what is new to the snapshot in contract/. It refuses a change that would break a caller.
import { OwnSite } from '../support/site.js';
import { findBreaks } from './breaks.js';
import { asSnapshot, readContract, readSnapshot, writeSnapshot } from './snapshot.js';

const site = await new OwnSite({}).create();
const current = asSnapshot(await readContract(site).finally(() => site.remove()));
const breaks = findBreaks(readSnapshot(), current);

if (breaks.length > 0) {
  console.error(`This would break callers:\n${breaks.join('\n')}`);
  process.exitCode = 1;
} else {
  writeSnapshot(current);
}
