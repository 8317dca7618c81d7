import { administration } from './administration/index.js';
import { auditLog } from './audit-log/index.js';
import { moderation } from './moderation/index.js';
import { reports } from './reports/index.js';
import { triage } from './triage/index.js';
import { undo } from './undo/index.js';
import { upkeep } from './upkeep/index.js';

export const staff = [reports, moderation, triage, undo, auditLog, administration, upkeep];
