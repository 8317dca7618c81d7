import { Command } from 'commander';
import { check, EXIT } from '../transports/bridge/check.js';
import { relay } from '../transports/bridge/relay.js';

async function run(options: { url: string; check?: boolean }, command: Command): Promise<void> {
  const url = URL.parse(options.url);
  const token = process.env.STOA_TOKEN?.trim().replace(/^Bearer +/i, '') ?? '';
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    command.error('The address is wrong. Give one such as https://forum.example.com/mcp', {
      exitCode: EXIT.wrongAddress,
    });
  if (/[^!-~]/.test(token))
    command.error('The credential is wrong. STOA_TOKEN holds characters that no token has.', {
      exitCode: EXIT.wrongCredential,
    });

  if (options.check) {
    const { status, text } = await check({ url, token });
    if (status !== EXIT.works) command.error(text, { exitCode: status });
    return console.log(text);
  }
  if (!token) command.error('Put the credential in STOA_TOKEN.', { exitCode: EXIT.wrongCredential });
  return relay({ url, token });
}

export const bridgeCommand = new Command('bridge')
  .description('serve an MCP endpoint over stdio, with the credential in STOA_TOKEN')
  .requiredOption('--url <url>', 'the endpoint, such as https://forum.example.com/mcp')
  .option(
    '--check',
    'only test them: exit with 2 for a wrong address, 3 for a wrong credential, 4 for a busy server',
  )
  .action(run);
