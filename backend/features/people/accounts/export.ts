import { Readable } from 'node:stream';
import { z } from 'zod';
import {
  download,
  membersInBrowser,
  operation,
  perHour,
  spend,
  type App,
  type Context,
  type Member,
} from '../../../core/index.js';
import { all, sql, type Sql } from '../../../platform/database/index.js';
import { OwnAccount, presentOwnAccount } from './profile.js';

const BATCH = 50;

/** A batch at a time, so that neither memory nor a connection is held while the reader is slow. */
async function* jsonRows({ db }: App, query: Sql): AsyncGenerator<string> {
  let last: { id: unknown } | undefined;
  do {
    const rows: { id: unknown }[] = await db.rows(sql`
      SELECT * FROM (${query}) own WHERE ${all(last && sql`own.id > ${last.id}`)} ORDER BY own.id LIMIT ${BATCH}`);
    if (rows.length > 0) yield (last ? ',' : '') + rows.map((row) => `\n    ${JSON.stringify(row)}`).join();
    last = rows[BATCH - 1];
  } while (last);
}

async function* personalJson(context: Context<Member>, account: object): AsyncGenerator<string> {
  yield `{\n  "account": ${JSON.stringify(account)}`;
  for (const [name, rowsOf] of Object.entries(context.personalData)) {
    yield `,\n  ${JSON.stringify(name)}: [`;
    yield* jsonRows(context, rowsOf(context.actor.user.id, context));
    yield '\n  ]';
  }
  yield '\n}\n';
}

export const exportAccount = operation({
  name: 'account_export',
  summary: 'Download what the site holds about you, and what you wrote, as one JSON file.',
  route: 'GET /account/export',
  access: membersInBrowser,
  effect: 'read',
  offeredOn: '/account/data',
  input: z.object({}),
  output: download,
  async run(context) {
    const { user } = context.actor;
    await spend(context, [perHour(`export:${user.id}`, context.config.rates.data_downloads_per_hour)]);
    const account = OwnAccount.omit({ mail_on: true }).parse(await presentOwnAccount(context));
    return {
      type: 'application/json; charset=utf-8',
      filename: `${user.username}.json`,
      body: Readable.from(personalJson(context, account), { objectMode: false }),
    };
  },
});
