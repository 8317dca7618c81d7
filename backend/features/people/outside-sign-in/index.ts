import { LessThan } from 'typeorm';
import { feature, HOUR, job, on } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { OutsideFlow } from './flow.js';
import { listIdentities, unlinkIdentity } from './identities.js';
import { OutsideIdentity } from './identity.js';
import { newcomerDetail, registerNewcomer } from './newcomer.js';
import { signInOptions } from './providers.js';
import { finishOutside, startOutside } from './trip.js';

export { hasNoProvider, pictureAt } from './identities.js';
export { providerId } from './provider.js';

const forgetEndedFlows = job({
  name: 'forget-outside-flows',
  everySeconds: HOUR,
  async run({ db }) {
    await db.orm.delete(OutsideFlow, { expires_at: LessThan(new Date()) });
  },
});

export const outsideSignIn = feature({
  operations: [
    signInOptions,
    startOutside,
    finishOutside,
    newcomerDetail,
    registerNewcomer,
    listIdentities,
    unlinkIdentity,
  ],
  entities: [OutsideFlow, OutsideIdentity],
  subscribers: [on('user.reclaimed', ({ db }, { user_id }) => db.orm.delete(OutsideIdentity, { user_id }))],
  jobs: [forgetEndedFlows],
  personalData: {
    outside_identities: (userId) => sql`
      SELECT id, issuer, subject, name, picture_url, created_at FROM outside_identities WHERE user_id = ${userId}`,
  },
});
