import { feature, on } from '../../../core/index.js';
import { deliver, forgetDeliveries } from './deliver.js';
import { webhookSubscribers } from './events.js';
import { listDeliveries, pingWebhook, redeliver } from './log.js';
import {
  createWebhook,
  deleteWebhook,
  forgetSpace,
  listWebhooks,
  renameInFilters,
  rotateWebhookSecret,
  updateWebhook,
} from './manage.js';
import { Delivery, Webhook } from './webhook.js';

export const webhooks = feature({
  operations: [
    listWebhooks,
    createWebhook,
    updateWebhook,
    rotateWebhookSecret,
    deleteWebhook,
    listDeliveries,
    pingWebhook,
    redeliver,
  ],
  entities: [Webhook, Delivery],
  jobs: [deliver, forgetDeliveries],
  subscribers: [...webhookSubscribers, forgetSpace, on('tag.replaced', renameInFilters)],
});
