import { Column, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import { adminsInBrowser, Conflict, Invalid, operation, type App } from '../../../core/index.js';
import { violatedConstraint } from '../../../platform/database/index.js';
import { senderAddress, takesMailIn } from '../../../platform/mail/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { emailAddress } from '../../people/accounts/index.js';
import { findSpace, spaceSlug } from '../../forum/posts/index.js';

@Entity('space_addresses')
export class SpaceAddress {
  @PrimaryColumn('int') space_id!: number;
  /** In lower case. */
  @Column('text') address!: string;
}

export async function ownAddresses({ db, config }: App): Promise<string[]> {
  const ofSpaces = (await db.orm.find(SpaceAddress)).map(({ address }) => address);
  return [config.mail.in_address, senderAddress(config).toLowerCase(), ...ofSpaces];
}

export const setSpaceAddress = operation({
  name: 'space_set_address',
  summary: 'Give a space a mail address, or take it away. Mail to it opens a confidential post.',
  route: 'PUT /spaces/:slug/address',
  access: adminsInBrowser,
  effect: 'idempotent',
  input: z.object({
    slug: spaceSlug,
    address: emailAddress
      .toLowerCase()
      .nullish()
      .describe('Its mail must reach the mailbox that Stoa reads. Left out, the space has none.'),
  }),
  output: z.object({ address: z.string().nullable() }),
  run: (context, { slug, address = null }) =>
    context.transaction(async (tx) => {
      const space = await findSpace(tx, slug);
      if (address && !takesMailIn(tx.config)) throw new Conflict('mail-in:off');
      if (!address) await tx.db.orm.delete(SpaceAddress, space.id);
      else
        await tx.db.orm
          .upsert(SpaceAddress, { space_id: space.id, address }, ['space_id'])
          .catch((error: unknown) => {
            throw violatedConstraint(error) === 'space_addresses_address'
              ? new Invalid('address', 'mail-in:address_taken')
              : error;
          });
      await recordAudit(tx, 'mail.address', { name: space.slug, to: address });
      return { address };
    }),
});
