import { feature } from '../../../core/index.js';
import { listEnded, reverseUndo, undoClient, undoToken, viewUndos } from './operations.js';
import { sweepMember, undoSweep } from './sweep.js';
import { Undo } from './undo.js';

export { selectSweeps, ShownSweep } from './sweep.js';
export { writtenThrough } from './texts.js';

export const undo = feature({
  operations: [undoToken, undoClient, reverseUndo, viewUndos, listEnded, sweepMember, undoSweep],
  entities: [Undo],
});
