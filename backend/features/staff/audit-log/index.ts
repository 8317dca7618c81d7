import { feature } from '../../../core/index.js';
import { listAudit } from './list.js';

export const auditLog = feature({ operations: [listAudit] });
