import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { ImapFlow } from 'imapflow';
import { vi } from 'vitest';
import { freePort, program } from '../../support/index.js';

export const dovecotPath = program('dovecot', 'Install dovecot-imapd, and put /usr/sbin on PATH.');

const PASSWORD = 'p@ss/word';

/** A real IMAP server on loopback, with one mailbox in a folder of its own. */
export async function startDovecot() {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'stoa-imap-')), await freePort()];
  mkdirSync(join(folder, 'home'));
  chmodSync(folder, 0o755);
  chmodSync(join(folder, 'home'), 0o777);
  const { uid, gid, username } = userInfo();
  // Dovecot keeps no mail as root, and anybody else can be only themselves.
  const owner = uid === 0 ? 'uid=65534 gid=65534' : `uid=${uid} gid=${gid}`;
  const users =
    uid === 0
      ? ''
      : ['default_internal_user', 'default_login_user'].map((key) => `${key} = ${username}`).join('\n') +
        `\ndefault_internal_group = ${gid}`;
  writeFileSync(
    join(folder, 'dovecot.conf'),
    `base_dir = ${folder}/run
    state_dir = ${folder}/state
    log_path = ${folder}/log
    protocols = imap
    listen = 127.0.0.1
    ssl = no
    auth_failure_delay = 0
    mail_location = maildir:~/Maildir
    ${users}
    passdb {
      driver = static
      args = password=${PASSWORD}
    }
    userdb {
      driver = static
      args = ${owner} home=${folder}/home
    }
    service anvil {
      chroot =
    }
    service imap-login {
      chroot =
      inet_listener imap {
        port = ${port}
      }
    }
    `,
  );
  const server = spawn(String(dovecotPath), ['-F', '-c', join(folder, 'dovecot.conf')], { stdio: 'inherit' });
  const client = await vi.waitFor(async () => {
    const attempt = new ImapFlow({
      host: '127.0.0.1',
      port,
      secure: false,
      logger: false,
      auth: { user: 'forum@example.com', pass: PASSWORD },
    });
    await attempt.on('error', () => undefined).connect();
    return attempt;
  }, 20_000);
  return {
    url: `imap://forum%40example.com:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}`,
    deliver: (mail: string, flags: string[] = []) => client.append('INBOX', mail, flags),
    unread: async () => ((await client.status('INBOX', { unseen: true })) as { unseen: number }).unseen,
    async markAllUnread() {
      await client.mailboxOpen('INBOX');
      await client.messageFlagsRemove('1:*', ['\\Seen']);
      await client.mailboxClose();
    },
    async stop() {
      client.close();
      server.kill();
      await once(server, 'exit');
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
