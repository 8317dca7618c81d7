import { isIP } from 'node:net';
import { Command } from 'commander';
import type { Envelope } from '../platform/incoming-mail/index.js';
import { loadConfig } from '../platform/config/index.js';
import { messageOf } from '../platform/operator-error.js';
import { withApp } from './with-app.js';

// From sysexits.h. A mail server sends the mail back on any status but 0 and EX_TEMPFAIL.
const EX_DATAERR = 65;
const EX_TEMPFAIL = 75;

function fail(status: number, message: string): void {
  console.error(message);
  process.exitCode = status;
}

async function receive({ recipient, sender, clientIp }: Envelope): Promise<void> {
  const input = (process.stdin as AsyncIterable<Buffer>)[Symbol.asyncIterator]();
  let isStored = false;
  try {
    if (!loadConfig().mail.in_address) throw new Error('MAIL_IN_ADDRESS is not set');
    const first = await input.next();
    if (first.done) return fail(EX_DATAERR, 'No mail came on standard input.');
    const content = (async function* (beginning: Buffer) {
      yield beginning;
      yield* { [Symbol.asyncIterator]: () => input };
    })(first.value);
    await withApp(async (context) => {
      const { dealWith, receiveMail } = await import('../features/delivery/mail-in/index.js');
      const envelope = { recipient, sender, clientIp: isIP(clientIp ?? '') ? clientIp : undefined };
      const id = await receiveMail(context, content, envelope, 20);
      isStored = true;
      if (id) await dealWith(context, id);
    });
  } catch (error) {
    // Once it is stored, the site goes on with it.
    if (!isStored)
      fail(EX_TEMPFAIL, `The mail was not stored, so deliver it again later: ${messageOf(error)}`);
  }
}

export const mailCommand = new Command('mail').description('take mail in').addCommand(
  new Command('receive')
    .description(
      'store the mail on standard input; ends with 0, with 75 if it is to be tried again, or with 65 if there is none',
    )
    .option('--recipient <address>', 'whom it was delivered to, where no header says so')
    .option('--sender <address>', 'the sender of the envelope, for SPF')
    .option('--client-ip <address>', 'the address of the server that brought it, for SPF')
    .exitOverride(({ exitCode }) => process.exit(exitCode && EX_TEMPFAIL))
    .action(receive),
);
