import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ownSite } from '../support/index.js';
import { fitting, mangled, readOperations } from './generated-arguments.js';
import { populate } from './populate.js';
import { CALLERS, WHO_MAY } from './who-may.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 6);
const site = ownSite();

test('no arguments, fitting or mangled, make any operation answer 500', { timeout: 600_000 }, async () => {
  let admin = await site.admin();
  const known = await populate(admin);
  const faults: string[] = [];
  const served = new Set<string>();
  const reached = new Set<string>();
  const triager = site.script(await admin.token('triage', 'apply'));

  // What takes things away comes last, so that the others still find them.
  const order = ({ effect, name }) =>
    Number(effect !== 'read') +
    Number(effect === 'delete') +
    Number(/^(organization|account)_delete/.test(name));
  const operations = readOperations().sort((a, b) => order(a) - order(b));

  for (const [seed, { name, schema, takesFile, inPath, accepts }] of operations.entries()) {
    const caller = WHO_MAY.get(name)?.split(' ')[CALLERS.indexOf('admin')] === 'yes' ? admin : triager;
    const options = { seed, numRuns: Object.keys(schema.properties).length > 0 ? RUNS : 1 };
    for (const args of [
      // Such as a date or an address, which few of the generated texts are.
      ...fc
        .sample(fitting(schema, known), { seed, numRuns: 200 })
        .filter(accepts)
        .slice(0, options.numRuns / 2 + 1),
      ...fc.sample(fitting(schema, known), { ...options, numRuns: Math.ceil(options.numRuns / 2) }),
      ...fc.sample(mangled(schema, known), options),
    ]) {
      // The caller is let in, so arguments that pass the schema get to the operation's own code.
      if (accepts(args)) reached.add(name);
      // An address cannot carry half a surrogate pair.
      for (const field of inPath) {
        args[field] =
          typeof args[field] === 'string' ? args[field].toWellFormed() : JSON.stringify(args[field]);
      }
      // Each wait for a review would otherwise take its 25 seconds.
      if ('timeoutSeconds' in schema.properties) args.timeoutSeconds = 0;
      const response = await caller.send(name, args, takesFile ? '# A file\n' : undefined);
      if (response.status >= 500) faults.push(`${name} ${JSON.stringify(args).slice(0, 300)}`);
      if (response.ok) served.add(name);
      await (response.headers.get('content-type')?.includes('event-stream')
        ? response.body?.cancel()
        : response.arrayBuffer());
      if (admin.cookie === 'stoa_session=') admin = Object.assign(admin, await signedInAgain(admin));
    }
  }

  expect(faults).toEqual([]);
  expect(operations.map(({ name }) => name).filter((name) => !reached.has(name))).toEqual([]);
  // Most must also find the things that they name.
  expect(served.size).toBeGreaterThan((operations.length * 2) / 3);
});

async function signedInAgain({ username, password }) {
  const person = site.visitor();
  await person.call('auth_login', { login: username, password });
  return { cookie: person.cookie };
}
