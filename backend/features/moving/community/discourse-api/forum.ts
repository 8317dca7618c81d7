// A whole Discourse through its API: people, groups, categories, and then the topics in the order of their ids.
import { z } from 'zod';
import type { Context } from '../../../../core/index.js';
import { sql } from '../../../../platform/database/index.js';
import { siteSettings } from '../../../site/settings/index.js';
import { bringGroup } from '../groups.js';
import { ImportCursor, inTurn } from '../ledger.js';
import { bringMembers } from '../members.js';
import { reserveUpTo } from '../numbers.js';
import type { Cast } from '../people.js';
import { chosenSpace } from '../placing.js';
import { Categories, flatten, Listed, type ListedGroup } from '../readers/discourse-categories.js';
import { readTopic, topicsAt } from '../readers/discourse.js';
import { flag } from '../readers/json-records.js';
import {
  entriesAt,
  Unreadable,
  type Checkpoint,
  type Entry,
  type Message,
  type ReadOptions,
} from '../records.js';
import { CategorySpaces } from '../spaces.js';
import { allOf, DiscourseClient, Refused } from './client.js';
import { listGroups, mayListPeople, readGroup, readMembers } from './people.js';
import { listMessages, listTopics, wholeTopic } from './topics.js';

export interface ForumOptions extends ReadOptions {
  site: string;
  apiKey: string | undefined;
  apiUsername: string | undefined;
  dryRun?: boolean;
  keepNumbers?: boolean;
}

type Steps = AsyncGenerator<Entry | Checkpoint>;

const CategoryList = z.object({ category_list: z.object({ categories: z.array(Listed) }) });
const TOPICS_PER_CHECKPOINT = 20;
/** No address lists all private messages, and each person's box costs a request. */
const MOST_BOXES = 500;

export class ForumReader {
  private readonly client: DiscourseClient;
  private readonly source: string;
  private readonly messages = new Set<number>();
  private readonly usernames: string[] = [];
  private readonly notes: Message[] = [];
  private isAdmin = false;

  constructor(
    private readonly context: Context,
    private readonly cast: Cast,
    private readonly options: ForumOptions,
    private readonly tell: (message: Message) => void,
  ) {
    const { site, apiKey, apiUsername } = options;
    if (!apiKey || !apiUsername) throw new Unreadable('forum_no_key');
    this.client = new DiscourseClient(site, apiKey, apiUsername, tell);
    this.source = topicsAt(site);
  }

  async *read(): Steps {
    for await (const step of this.steps()) {
      yield step;
      yield* this.notes.splice(0).map((note) => ({ place: { file: this.options.site }, note }));
    }
  }

  private async *steps(): Steps {
    const { client, options } = this;
    const listed = await this.listCategories();
    const about = await client.find(z.object({ login_required: flag }), '/site/basic-info.json');
    const settings = await siteSettings(this.context);
    if (about?.login_required && !options.publishPrivate && !settings.members_only)
      throw new Unreadable('forum_private');

    this.isAdmin = await mayListPeople(client);
    if (this.isAdmin) yield* this.people(settings.registration === 'open');
    else this.notes.push({ key: 'forum_no_admin', asks: true });
    const groups = this.isAdmin ? await listGroups(client) : [];
    const categories = await this.describeCategories(listed, groups);
    // Trust levels, which Discourse fills by itself, come only where a category names them.
    const named = new Set(categories.all().flatMap(({ grants }) => grants.map(({ group }) => group)));
    const wanted = groups.filter(({ id, automatic }) => !automatic || named.has(String(id)));
    for (const group of wanted) {
      const foreign = await readGroup(client, group);
      yield { save: () => inTurn(this.context, (tx) => bringGroup(tx, this.source, foreign)) };
    }
    yield { save: () => this.makeSpaces(categories) };
    const counts = {
      people: this.usernames.length,
      groups: wanted.length,
      categories: categories.all().length,
    };
    this.tell({ key: 'forum_found', values: counts });

    yield* this.topics(categories);
    await this.countMessages();
    yield { save: () => this.context.db.orm.delete(ImportCursor, { repository: this.source }) };
  }

  private async listCategories(): Promise<Listed[]> {
    const { client } = this;
    const top = await allOf(async (page) => {
      const path = `/categories.json?include_subcategories=true${page > 0 ? `&page=${page + 1}` : ''}`;
      return (await client.get(CategoryList, path)).category_list.categories;
    }).catch((error: unknown) => {
      throw error instanceof Refused && [401, 403].includes(error.status)
        ? new Unreadable('forum_bad_key')
        : error;
    });
    // Only this one has the third level, and the uncategorized.
    const site = await client.find(z.object({ categories: z.array(Listed).default([]) }), '/site.json');
    return [...top, ...(site?.categories ?? [])];
  }

  /** The lists do not tell who may do what. */
  private async describeCategories(listed: Listed[], groups: ListedGroup[]): Promise<Categories> {
    const described = [...listed];
    for (const id of flatten(listed).keys()) {
      const shown = await this.client.find(z.object({ category: Listed }), `/c/${id}/show.json`);
      if (shown) described.push(shown.category);
    }
    return new Categories(described, this.options.assumePublic, this.isAdmin ? groups : undefined);
  }

  private async *people(anybodyMayJoin: boolean): Steps {
    for await (const members of readMembers(this.client, anybodyMayJoin)) {
      this.usernames.push(...members.map(({ name }) => name));
      yield { save: async () => this.notes.push(...(await bringMembers(this.context, this.cast, members))) };
      if (members.length > 0) this.tell({ key: 'forum_people', values: { people: this.usernames.length } });
    }
  }

  private async makeSpaces(categories: Categories): Promise<void> {
    const chosen = await chosenSpace(this.context, this.options.space);
    for (const category of categories.all()) {
      await inTurn(this.context, (tx) =>
        new CategorySpaces(tx, this.source, chosen, (note) => this.notes.push(note)).of(category),
      );
    }
  }

  private async *topics(categories: Categories): Steps {
    const { context, options, source } = this;
    // A topic that was deleted, or made a private message, is in no list. Only an administrator is sure to see the rest.
    const earlier = await context.db.rows<{ key: string }>(
      sql`SELECT key FROM imported_posts WHERE source = ${source} AND NOT withheld AND ${this.isAdmin}`,
    );
    const imported = new Set(earlier.map(({ key }) => Number(key)));
    const found = new Set(imported);
    for await (const topics of listTopics(this.client, categories.all()))
      for (const { id, archetype } of topics)
        (archetype === 'private_message' ? this.messages : found).add(id);

    const cursors = context.db.orm.getRepository(ImportCursor);
    const reached = options.dryRun ? null : await cursors.findOneBy({ repository: source });
    if (reached) this.tell({ key: 'api_resuming' });
    const ids = [...found].filter((id) => id > Number(reached?.after ?? 0)).sort((a, b) => a - b);
    this.tell({ key: 'forum_topics', values: { topics: ids.length } });
    if (options.keepNumbers && ids.length > 0) yield { save: () => reserveUpTo(context, ids.at(-1) ?? 1) };
    for (const [index, id] of ids.entries()) {
      yield* await this.topic(id, categories, imported.has(id));
      const cursor = { repository: source, list: 'topics' as const, after: String(id) };
      if ((index + 1) % TOPICS_PER_CHECKPOINT === 0 || id === ids.at(-1))
        yield { save: () => cursors.upsert(cursor, ['repository']) };
    }
  }

  private async topic(id: number, categories: Categories, isImported: boolean): Promise<Entry[]> {
    const place = { file: this.source + id };
    const options = { ...this.options, url: this.options.site };
    try {
      const topic = await wholeTopic(this.client, id);
      const deleted = (post_number: number): { id: number; post_number: number; hidden: true } => ({
        id: 0,
        post_number,
        hidden: true,
      });
      if (topic && isImported) {
        const { posts } = topic.post_stream;
        const present = new Set(posts.map(({ post_number }) => post_number));
        posts.push(...(await this.importedReplies(id)).filter((number) => !present.has(number)).map(deleted));
      }
      if (!topic && !this.isAdmin) return [];
      const record = topic ?? { id, title: String(id), post_stream: { posts: [deleted(1)] } };
      return entriesAt(place, () => readTopic(record, categories, options));
    } catch (error) {
      // One broken topic must not hold up the rest for ever.
      if (error instanceof Refused || (error instanceof Unreadable && error.key === 'bad_field'))
        return [{ place, fault: error }];
      throw error;
    }
  }

  private async importedReplies(id: number): Promise<number[]> {
    const rows = await this.context.db.rows<{ key: string }>(sql`
      SELECT c.key FROM imported_posts p JOIN imported_comments c USING (post_id)
      WHERE p.source = ${this.source} AND p.key = ${String(id)} AND NOT c.withheld`);
    return rows.flatMap(({ key }) => (/^\d+$/.test(key) ? Number(key) : []));
  }

  private async countMessages(): Promise<void> {
    const { client, messages, usernames } = this;
    const isWhole = this.isAdmin && usernames.length <= MOST_BOXES;
    for (const id of await listMessages(client, 'private-messages', client.username)) messages.add(id);
    for (const username of new Set([client.username, ...(isWhole ? usernames : [])]))
      for (const id of await listMessages(client, 'private-messages-sent', username)) messages.add(id);
    const values = { number: messages.size, username: client.username };
    this.tell({ key: isWhole ? 'forum_messages' : 'forum_own_messages', values });
  }
}
