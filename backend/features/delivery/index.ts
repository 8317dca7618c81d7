import { github } from './github/index.js';
import { mailIn } from './mail-in/index.js';
import { notifications } from './notifications/index.js';
import { webhooks } from './webhooks/index.js';

export const delivery = [notifications, mailIn, webhooks, github];
