import { feature } from '../../../core/index.js';
import { AuditRecord } from './record.js';

export { AUDIT_ACTIONS, recordAudit, type AuditAction } from './record.js';

export const audit = feature({ operations: [], entities: [AuditRecord] });
