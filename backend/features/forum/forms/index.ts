import { feature } from '../../../core/index.js';
import { PostForm } from '../posts/index.js';
import { fillForm } from './fill.js';
import { formsSeenBy, listForms } from './list.js';
import { saveForm } from './manage.js';

export type { ShownForm } from './list.js';

export const forms = feature({
  operations: [listForms, saveForm, fillForm],
  entities: [PostForm],
  lookups: { formsSeenBy },
});
