// A Discourse that pages, redirects and limits as the real one does. Where the description of its API is at hand,
// every request and answer is held to that.
import { readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import { gunzipSync } from 'node:zlib';
import { Ajv2020 } from 'ajv/dist/2020.js';
import sharp from 'sharp';
import { onTestFinished } from 'vitest';
import { sharedData } from '../../support/index.js';

export const KEY = 'key-of-the-old-forum';

const file = sharedData('real/discourse-openapi.json.gz');
const paths = file && JSON.parse(gunzipSync(readFileSync(file)).toString()).paths;
const ajv = new Ajv2020({ strict: false });

// Discourse has these, and its description leaves them out.
const UNDESCRIBED_FIELDS = ['raw', 'count', 'parent_category_id'];
const UNDESCRIBED_PARAMETERS =
  'page limit offset order ascending no_subcategories include_raw post_ids[]'.split(' ');
const BLANKS = { string: '', integer: 0, number: 0, boolean: false, array: [], object: {}, null: null };

/** Adds the fields that the description requires and no test cares about. `toCheck` drops the undescribed ones. */
function completed(schema, value, toCheck: boolean) {
  if (Array.isArray(value)) return value.map((item) => completed(schema.items ?? {}, item, toCheck));
  if (!schema.properties || !value) return value;
  const blanks = (schema.required ?? []).map((name) => [
    name,
    BLANKS[[schema.properties[name]?.type ?? 'null'].flat().at(-1)],
  ]);
  const fields = Object.entries({ ...Object.fromEntries(blanks), ...value })
    .filter(([name]) => !toCheck || schema.properties[name] || !UNDESCRIBED_FIELDS.includes(name))
    // The description takes this number for a text.
    .map(([name, field]) => [
      name,
      toCheck && name === 'reply_to_post_number' && field ? String(field) : field,
    ]);
  return Object.fromEntries(
    fields.map(([name, field]) => [name, completed(schema.properties[name] ?? {}, field, toCheck)]),
  );
}

function heldTo(route: string, query: URLSearchParams, answer: object, breaches: string[]) {
  // The description does not show the empty page with which a list of users ends.
  if (!paths || (Array.isArray(answer) && answer.length === 0)) return answer;
  const { parameters = [], responses } = paths[route].get;
  const { schema } = responses[200].content['application/json'];
  for (const name of query.keys())
    if (!UNDESCRIBED_PARAMETERS.includes(name) && !parameters.some((each) => each.name === name))
      breaches.push(`${route} takes no ${name}`);
  if (!ajv.validate(schema, completed(schema, answer, true)))
    breaches.push(`${route}: ${JSON.stringify(ajv.errors)}`);
  return completed(schema, answer, false);
}

async function listen(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as { port: number }).port}`;
}

const pick = (record, names: string) =>
  Object.fromEntries(
    names.split(' ').flatMap((name) => (record[name] === undefined ? [] : [[name, record[name]]])),
  );

function routesOf(forum) {
  const category = (id) => forum.categories.find((each) => each.id === Number(id));
  const topic = (id) => forum.topics.find((each) => each.id === Number(id));
  const brief = (each) =>
    pick(each, 'id name slug color read_restricted description_text parent_category_id');
  const slice = (items, page, size) => items.slice(Number(page) * size, (Number(page) + 1) * size);
  const list = (topics, query) => ({
    topic_list: {
      topics: slice(topics, query.get('page'), 30).map((each) =>
        pick(each, 'id title category_id archetype'),
      ),
    },
  });
  const listed = () => forum.topics.filter(({ from }) => !from);
  const posts = (some, query) =>
    some.map((post) => ({
      ...pick(
        post,
        'id username user_id created_at cooked post_number post_type reply_to_post_number hidden',
      ),
      ...(query.has('include_raw') && { raw: post.raw }),
    }));
  return {
    '/site/basic-info.json': () => ({ login_required: Boolean(forum.login_required) }),
    '/site.json': () => ({ categories: forum.categories.map(brief) }),
    '/categories.json': () => ({
      category_list: { categories: forum.categories.filter((each) => !each.parent_category_id).map(brief) },
    }),
    '/c/{id}/show.json': ([id]) =>
      category(id) && { category: { ...brief(category(id)), ...pick(category(id), 'group_permissions') } },
    '/c/{slug}/{id}.json': ([slug, id], query) => {
      const slugsOf = (each) => (each ? [...slugsOf(category(each.parent_category_id)), each.slug] : []);
      const full = slugsOf(category(id)).join('/');
      if (slug !== full) return `/c/${full}/${id}.json`;
      return list(
        listed().filter(({ category_id }) => category_id === Number(id)),
        query,
      );
    },
    '/latest.json': (_, query) =>
      list(
        listed().filter(({ title }) => !title.startsWith('About the')),
        query,
      ),
    '/t/{id}.json': ([id], query) =>
      topic(id) && {
        ...pick(topic(id), 'id title slug category_id visible archetype'),
        post_stream: {
          posts: posts(topic(id).posts.slice(0, 20), query),
          stream: topic(id).posts.map((post) => post.id),
        },
      },
    '/t/{id}/posts.json': ([id], query) => ({
      post_stream: {
        posts: posts(
          topic(id).posts.filter((post) => query.getAll('post_ids[]').includes(String(post.id))),
          query,
        ),
      },
    }),
    '/admin/users/list/{flag}.json': ([flag], query) =>
      slice(
        forum.users.filter(({ suspended_till }) => flag === 'active' || suspended_till),
        query.get('page') - 1,
        100,
      ).map(({ email, ...user }) => ({ active: true, ...user, ...(query.has('show_emails') && { email }) })),
    '/groups.json': (_, query) => ({
      groups: slice(forum.groups, query.get('page'), 3).map((each) => pick(each, 'id name automatic')),
    }),
    '/groups/{name}/members.json': ([name], query) => ({
      members: forum.groups
        .find((each) => each.name === name)
        .members.slice(Number(query.get('offset')))
        .slice(0, 2)
        .map((id) => ({ id })),
    }),
    '/topics/private-messages/{username}.json': (_, query) => list([], query),
    '/topics/private-messages-sent/{username}.json': ([name], query) =>
      list(
        forum.topics.filter(({ from }) => from === name),
        query,
      ),
  };
}

export async function startDiscourse(forum) {
  const picture = await sharp({ create: { width: 240, height: 240, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();
  const api = {
    url: '',
    /** Another host, which has the files. */
    filesUrl: '',
    asked: [] as string[],
    /** What the description forbids, a request during a wait, or the key in the wrong place. */
    breaches: [] as string[],
    troubleAt: (() => undefined) as (path: string) => 'limit' | 'silence' | 'moved' | undefined,
  };
  api.filesUrl = await listen(({ url, headers }, response) => {
    if (headers['api-key'] || !url?.endsWith('.png'))
      api.breaches.push(`The other host was asked for ${url}`);
    response.writeHead(200, { 'content-type': 'image/png' }).end(picture);
  });
  let notBefore = 0;
  api.url = await listen(({ url = '', headers }, response) => {
    const { pathname, searchParams } = new URL(url, api.url);
    const send = (status: number, body: object, more = {}) =>
      void response.writeHead(status, more).end(JSON.stringify(body));
    if (pathname.endsWith('.png')) {
      if (headers['api-key']) api.breaches.push(`The key came with ${url}`);
      return send(302, {}, { location: api.filesUrl + pathname });
    }
    if (headers['api-key'] !== KEY || headers['api-username'] !== 'system')
      return send(403, { error_type: 'invalid_access' });
    if (Date.now() < notBefore) api.breaches.push(`${url} came too early`);
    api.asked.push(pathname);

    const trouble = api.troubleAt(pathname);
    if (trouble === 'silence') return;
    if (trouble === 'moved') return send(301, {}, { location: api.filesUrl + url });
    if (trouble === 'limit') {
      notBefore = Date.now() + 1000;
      return send(429, { error_type: 'rate_limit', extras: { wait_seconds: 1 } }, { 'retry-after': '1' });
    }
    for (const [route, answer] of Object.entries(routesOf(forum))) {
      const found = new RegExp(`^${route.replace('{id}', '(\\d+)').replace(/\{\w+\}/, '(.+)')}$`).exec(
        pathname,
      );
      if (!found) continue;
      const body = answer(found.slice(1), searchParams);
      if (typeof body === 'string') return send(301, {}, { location: body });
      return body ? send(200, heldTo(route, searchParams, body, api.breaches)) : send(404, {});
    }
    api.breaches.push(`There is no ${pathname}`);
    send(404, {});
  });
  return api;
}
