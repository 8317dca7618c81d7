import { feature } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { viewRoadmap } from './roadmap.js';
import { viewBoard } from './view.js';
import { BoardVisit, visitBoard } from './visit.js';

export { BoardRow, fetchRows } from './row.js';

export const board = feature({
  operations: [viewBoard, visitBoard, viewRoadmap],
  entities: [BoardVisit],
  personalData: {
    board_visits: (userId) =>
      sql`SELECT user_id AS id, seen_at, last_visit_at FROM board_visits WHERE user_id = ${userId}`,
  },
});
