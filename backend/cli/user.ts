import { Argument, Command, Option } from 'commander';
import { ROLES, type Role } from '../core/actor.js';
import type { Context } from '../core/index.js';
import type { operator } from '../features/people/accounts/index.js';
import { withApp } from './with-app.js';

type Work = (accounts: typeof operator, context: Context) => Promise<unknown>;

function run(work: Work, report?: string): Promise<void> {
  return withApp(async (context) => {
    await work((await import('../features/people/accounts/index.js')).operator, context);
    if (report) console.log(report);
  });
}

const showLink = (link: string): void =>
  console.log(`Open this link to set the password. It works once.\n${link}`);

const about = (name: string, description: string): Command =>
  userCommand.command(name).description(description).argument('<user>', 'a username or mail address');

export const userCommand = new Command('user').description('look after accounts, also while the site runs');

userCommand
  .command('list')
  .description('print each account that can sign in, with tabs between the columns')
  .addOption(new Option('--role <role>', 'only this role').choices(ROLES))
  .action(({ role }: { role?: Role }) =>
    run(async (accounts, context) => {
      for await (const user of accounts.everyAccount(context, role)) {
        const state = user.suspended ? 'suspended' : user.verified ? 'verified' : 'unverified';
        console.log([user.id, user.username, user.email, user.role, state].join('\t'));
      }
    }),
  );

userCommand
  .command('create')
  .description('make an account, even where registration is closed, and print a link that sets its password')
  .argument('<username>')
  .argument('<email>')
  .addOption(new Option('--role <role>', 'its role').choices(ROLES).default('member'))
  .action((username: string, email: string, { role }: { role: Role }) =>
    run(async (accounts, context) =>
      showLink(await accounts.createAccount(context, { username, email }, role)),
    ),
  );

about('reset-password', 'print a link that sets a new password').action((user: string) =>
  run(async (accounts, context) => showLink(await accounts.passwordLink(context, user))),
);

about('reset-two-step', 'turn two-step sign-in off for somebody who has lost their app and codes').action(
  (user: string) =>
    run(
      (accounts, context) => accounts.resetTwoStep(context, user),
      `${user} is signed out everywhere, and can sign in with no code and set two-step sign-in up again.`,
    ),
);

userCommand
  .command('allow-passwords')
  .description('let members sign in with passwords again, where only an outside provider was allowed')
  .action(() =>
    run((accounts, context) => accounts.allowPasswords(context), 'Members can sign in with their passwords.'),
  );

about('role', 'give an account another role')
  .addArgument(new Argument('<role>').choices(ROLES))
  .action((user: string, role: Role) =>
    run((accounts, context) => accounts.setRole(context, user, role), `${user} now has the role ${role}.`),
  );

about('verify', 'mark a mail address as verified').action((user: string) =>
  run((accounts, context) => accounts.markVerified(context, user), `The address of ${user} is verified.`),
);

about('unsuspend', 'end a suspension').action((user: string) =>
  run((accounts, context) => accounts.liftSuspension(context, user), `${user} is not suspended.`),
);

userCommand
  .command('merge')
  .description("hand an imported account's posts and comments to a member")
  .argument('<imported>', 'a username such as alice.github')
  .argument('<member>', 'a username or mail address')
  .action((imported: string, member: string) =>
    run(async (_, context) => {
      const { mergeAccounts } = await import('../features/moving/index.js');
      const { posts, comments } = await mergeAccounts(context, imported, member);
      console.log(`${member} now has what ${imported} wrote. Posts: ${posts}. Comments: ${comments}.`);
    }),
  );
