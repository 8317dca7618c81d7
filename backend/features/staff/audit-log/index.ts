import { feature } from '../../../core/index.js';
import { keepStaffNames } from './former-staff.js';
import { listAudit } from './list.js';

export const auditLog = feature({ operations: [listAudit], subscribers: [keepStaffNames] });
