// Only a request shows that a proxy stands in front. It is noted, so that Administration and the doctor can tell.
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { App } from '../../../core/index.js';
import type { Config } from '../../../platform/config/index.js';
import { sql } from '../../../platform/database/index.js';
import { translate } from '../../../platform/i18n.js';

export const PROXY_FAULTS = ['no_url', 'url_not_https', 'not_trusted'] as const;
type ProxyFault = (typeof PROXY_FAULTS)[number];

@Entity('proxy_sightings')
export class ProxySighting {
  @PrimaryColumn('boolean') https!: boolean;
  @Column('timestamptz') seen_at!: Date;
}

function faultsOf({ server: { url, trust_proxy } }: Config, https: boolean): ProxyFault[] {
  const holds = { no_url: !url, url_not_https: https && /^http:/i.test(url), not_trusted: trust_proxy === 0 };
  return PROXY_FAULTS.filter((fault) => holds[fault]);
}

export async function noteProxy({ db, config, log }: App, https: boolean): Promise<void> {
  const faults = faultsOf(config, https);
  for (const fault of faults) log.warn(translate('en', `admin:proxy.${fault}`));
  if (faults.length > 0) await db.orm.upsert(ProxySighting, { https, seen_at: new Date() }, ['https']);
}

/** What is wrong with the settings, given the requests of the last day. */
export async function proxyFaults({ db, config }: Pick<App, 'db' | 'config'>): Promise<ProxyFault[]> {
  const seen = await db.rows<ProxySighting>(
    sql`SELECT * FROM proxy_sightings WHERE seen_at > now() - interval '1 day'`,
  );
  return [...new Set(seen.flatMap(({ https }) => faultsOf(config, https)))];
}
