// The forum that the mock serves. With WHOLE_FORUM=1 its public part is the real one in the shared data.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sharedData } from '../../support/index.js';
import { saveFiles } from './exports.js';

export const [ANN, BOB, CY, DEE, EVE, FAY] = [9001, 9002, 9003, 9004, 9005, 9006];
const NAMES = ['ann', 'bob', 'cy', 'dee', 'eve', 'fay'];

export const aTopic = (
  id: number,
  category_id: number | null,
  title: string,
  replies: object[] = [],
  fields = {},
) => ({
  id,
  category_id,
  title,
  visible: true,
  archetype: 'regular',
  posts: [{}, ...replies].map((post: { user_id?: number }, index) => ({
    id: id * 1000 + index,
    post_number: index + 1,
    post_type: 1,
    user_id: BOB,
    username: NAMES[(post.user_id ?? BOB) - ANN],
    created_at: new Date(Date.UTC(2022, 0, 1, index)).toISOString(),
    raw: `${title}, part ${index + 1}`,
    ...post,
  })),
  ...fields,
});

const aPerson = (id: number, username: string, fields = {}) => ({
  id,
  username,
  email: `${username}@old.example`,
  avatar_template: '/letter_avatar_proxy/v4/letter/a/8c91f0/{size}.png',
  ...fields,
});

function realPart(archive: string) {
  const { folder } = saveFiles({});
  execFileSync('tar', ['xzf', archive, '-C', folder, '--strip-components=1']);
  const read = (name: string) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
  const topics = new Map();
  for (const name of readdirSync(join(folder, 'topics'))) {
    const { post_stream, ...topic } = read(`topics/${name}`);
    const posts = [...(topics.get(topic.id)?.posts ?? []), ...post_stream.posts];
    topics.set(topic.id, {
      ...topic,
      visible: true,
      posts: posts.sort((a, b) => a.post_number - b.post_number),
    });
  }
  const people = [...topics.values()].flatMap(({ posts }) =>
    posts.map(({ user_id, username, name, avatar_template }) => [
      user_id,
      aPerson(user_id, username, { name, avatar_template }),
    ]),
  );
  return {
    topics: [...topics.values()],
    categories: read('categories.json').category_list.categories,
    users: [...new Map(people).values()],
  };
}

const madeUpPart = () => ({
  topics: [
    aTopic(1, 2, 'About the Meta category'),
    aTopic(
      2,
      2,
      'A long one',
      Array.from({ length: 60 }, () => ({})),
    ),
    aTopic(3, 10, 'In a category that no list has'),
    ...Array.from({ length: 32 }, (_, index) => aTopic(index + 4, 2, `Topic ${index}`)),
  ],
  categories: [{ id: 2, name: 'Meta', slug: 'meta' }],
  users: Array.from({ length: 3 }, (_, index) => aPerson(index + 1, `reader${index}`)),
});

export function aForum() {
  const archive = process.env.WHOLE_FORUM && sharedData('real/discourse-delving-bitcoin.tar.gz');
  const { topics, categories, users } = archive ? realPart(archive) : madeUpPart();
  const groups = [
    { id: 3, name: 'équipe', automatic: true, members: [BOB] },
    { id: 11, name: 'niveau_1', automatic: true, members: [ANN, BOB] },
    { id: 13, name: 'niveau_3', automatic: true, members: [BOB] },
    { id: 41, name: 'testers', automatic: false, members: [BOB, FAY, CY, ANN] },
  ];
  const category = (id: number, name: string, rights: [number, number][], fields = {}) => ({
    id,
    name,
    slug: name.toLowerCase(),
    read_restricted: !rights.some(([group]) => group === 0),
    group_permissions: rights.map(([group_id, permission_type]) => ({
      group_id,
      permission_type,
      group_name: groups.find((group) => group.id === group_id)?.name ?? 'tous',
    })),
    ...fields,
  });
  const annsPost = aTopic(5001, 21, 'Next release crashes', [
    { raw: 'A whisper', post_type: 4 },
    { user_id: CY },
  ]);
  Object.assign(annsPost.posts[0], { user_id: ANN, username: 'ann' });
  return {
    login_required: false,
    groups,
    categories: [
      ...categories,
      category(
        20,
        'Beta',
        [
          [41, 1],
          [3, 1],
        ],
        { color: '0088CC', description_text: 'Before it ships' },
      ),
      category(21, 'Bugs', [[41, 1]], { parent_category_id: 20 }),
      category(22, 'Crashes', [[41, 2]], { parent_category_id: 21 }),
      category(23, 'Lounge', [[13, 1]]),
      category(24, 'News', [
        [0, 2],
        [3, 1],
      ]),
      category(25, 'Office', [[3, 1]]),
      category(26, 'General', [[0, 1]]),
    ],
    users: [
      ...users,
      aPerson(-1, 'system', { email: 'no_email' }),
      aPerson(ANN, 'ann', {
        name: 'Ann Sample',
        avatar_template: '/user_avatar/ann/{size}/1_2.png',
        admin: true,
      }),
      aPerson(BOB, 'bob'),
      aPerson(CY, 'cy'),
      aPerson(DEE, 'dee', { suspended_till: '3000-01-01T00:00:00.000Z' }),
      aPerson(EVE, 'eve', { active: false, staged: true }),
      aPerson(FAY, 'fay', { active: false }),
    ],
    topics: [
      ...topics,
      annsPost,
      aTopic(5002, 22, 'Stack traces'),
      aTopic(5003, 25, 'Salaries'),
      aTopic(5004, 26, 'Hello', [{ raw: 'Soon deleted' }, { raw: 'Stays' }]),
      aTopic(5005, 26, 'Unlisted', [], { visible: false }),
      aTopic(5006, 26, 'Soon gone'),
      aTopic(5007, null, 'Between us', [], { archetype: 'private_message', from: 'cy' }),
    ],
  };
}
