import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keptConnection } from '../../support/connection.js';
import { aBug, sharedSite, times, unique, type Person } from '../../support/index.js';

const site = sharedSite();

interface Hands {
  call: Person['call'];
  triage(change: object): Promise<unknown>;
}
type Step = (hands: Hands, post_id: number, other: number, n: number) => Promise<unknown>;

const tag = unique();
const STEPS: Step[] = [
  (hands, post_id, _, n) => hands.call('post_update', { post_id, title: `Title ${n}` }),
  (hands, post_id, _, n) => hands.call('post_update', { post_id, body: `Body ${n}` }),
  (hands, post_id) => hands.call('comment_create', { post_id, body: unique() }),
  (hands, post_id) => hands.call('post_support', { post_id }),
  (hands, post_id, _, n) => hands.call('post_support', { post_id, supported: n % 3 > 0 }),
  (hands, post_id, _, n) =>
    hands.triage({
      post_id,
      status: ['planned', 'resolved'][n % 2],
      kind: ['feature', 'question', 'bug'][n % 3],
    }),
  (hands, post_id, _, n) =>
    hands.triage({ post_id, add_tags: [tag + (n % 4)], remove_tags: [tag + ((n + 1) % 4)] }),
  (hands, post_id, _, n) => hands.triage({ post_id, assignee: ['me', 'none'][n % 2], milestone: tag }),
  (hands, post_id, _, n) =>
    hands.triage({ post_id, priority: ['low', 'high', 'none'][n % 3], needs_info: true }),
  (hands, post_id, duplicate_of) => hands.triage({ post_id, duplicate_of }),
  (hands, post_id, duplicate_of) => hands.triage({ post_id, duplicate_of }),
  (hands, post_id) => hands.triage({ post_id, duplicate_of: 'none' }),
];

const aStep = fc.record({
  byToken: fc.boolean(),
  take: fc.nat(STEPS.length - 1),
  post: fc.nat(2),
  other: fc.integer({ min: 1, max: 2 }),
});

test('undo gives what the people alone would have made, or names what it skipped, and can itself be undone', async () => {
  const [owner, voter] = [await site.moderator(), await site.member()];
  const person: Hands = {
    call: (name, args) => (name === 'post_support' ? voter : owner).call(name, args),
    triage: (change) => owner.call('triage_apply', { changes: [change] }),
  };
  await owner.call('milestone_create', { name: tag });
  const sql = await keptConnection(site);
  const changesTo = (ids: number[]) =>
    sql('SELECT id, type, post_id FROM activity WHERE post_id = ANY($1) ORDER BY id', [ids]);
  const stateOf = (ids: number[]) =>
    sql(
      `SELECT title, body, kind, tags, status, array_position($1, duplicate_of) AS duplicate_of, assignee_id AS assignee,
        priority, milestone_id AS milestone, triaged, needs_info, via_agent, support_count, comment_count
      FROM posts WHERE id = ANY($1) ORDER BY array_position($1, id)`,
      [ids],
    );

  const property = fc.asyncProperty(
    fc.array(aStep, { minLength: 3, maxLength: 12, size: 'max' }),
    async (steps) => {
      const { id, token } = await owner.call('token_create', {
        name: 'helper',
        scope: 'triage',
        mode: 'apply',
      });
      const script = site.script(token);
      const ids = (
        await times(6, () =>
          owner.call('post_create', aBug({ title: 'Start', body: 'Start', idempotency_key: unique() })),
        )
      ).map((post) => post.id);
      const [shared, alone] = [ids.slice(0, 3), ids.slice(3)];
      const agent: Hands = {
        call: (name, args) => script.call(name, args),
        triage: (change) => script.call('post_triage', { changes: [change] }),
      };
      for (const post_id of [shared[0], alone[0]]) await person.call('post_support', { post_id });

      // What a person asked for and the token had already done is on no record, so the two boards cannot be compared in it.
      const unrecorded = new Set<string>();
      for (const [n, { byToken, take, post, other }] of steps.entries()) {
        async function made(hands: Hands, board: number[]) {
          const before = (await changesTo(board)).length;
          await STEPS[take](hands, board[post], board[(post + other) % 3], n);
          return (await changesTo(board))
            .slice(before)
            .map(({ type, post_id }) => `${board.indexOf(post_id)} ${type.replace(/^\w+\.|_id$/g, '')}`);
        }
        const here = await made(byToken ? agent : person, shared);
        if (byToken) continue;
        const there = await made(person, alone);
        for (const change of [...here, ...there])
          if (here.includes(change) !== there.includes(change) && !/triaged|needs_info/.test(change))
            unrecorded.add(change);
        if (take === 8 && !here.includes(`${post} needs_info`)) unrecorded.add(`${post} needs_info`);
      }

      const before = await stateOf(shared);
      const preview = await owner.call('token_undo', { id, dry_run: true });
      const { undo_id, skipped, ...done } = await owner.call('token_undo', { id });
      expect([preview.undone, preview.skipped]).toEqual([done.undone, skipped]);
      const excused = [
        ...unrecorded,
        ...skipped.map(({ post_id, field }) => `${shared.indexOf(post_id)} ${field}`),
      ];
      const [undone, expected] = [await stateOf(shared), await stateOf(alone)];
      for (const state of [undone, expected]) {
        for (const [post, field] of excused.map((line) => line.split(' '))) {
          state[post][field] = undefined;
          if (/status|assignee|priority|milestone|duplicate_of/.test(field)) delete state[post].triaged;
          if (/title|body|kind|tags/.test(field)) delete state[post].via_agent;
          if (/support|duplicate_of/.test(field)) for (const each of state) delete each.support_count;
        }
      }
      expect(undone).toEqual(expected);

      if (undo_id) expect((await owner.call('undo_reverse', { undo_id })).skipped).toEqual([]);
      expect(await stateOf(shared)).toEqual(before);
      await owner.call('token_revoke', { id });
    },
  );
  // The token sets a status, a person merges and unmerges, and the token merges.
  const buriedStatus = [5, 9, 11, 9].map((take, turn) => ({
    byToken: turn % 3 === 0,
    take,
    post: 1,
    other: 1,
  }));
  await fc.assert(property, { examples: [[buriedStatus]], seed: 13, numRuns: 14, endOnFailure: true });
});
