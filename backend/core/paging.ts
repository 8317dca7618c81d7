import { z } from 'zod';
import type { Limits } from '../platform/config/index.js';
import { all, join, quick, raw, sql, type Slice, type Sql } from '../platform/database/index.js';
import type { App } from './context.js';
import { Invalid } from './errors.js';
import { jsonOf } from './json.js';

export const pageArguments = {
  cursor: z.string().min(1).max(4000).optional().describe('The next_cursor of the page before.'),
  limit: z.int().min(1).optional().describe('Items per page: 20 unless given, and 50 at most.'),
};

export interface PageArguments {
  cursor?: string;
  limit?: number;
}

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
  /** Of a page that is yet to be cut to size: the cursor after so many of its items. */
  cursorAfter?: (count: number) => string;
}

export const pageOf = <Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next_cursor: z.ZodNullable<z.ZodString> }> =>
  z.object({ items: z.array(item), next_cursor: z.string().nullable() });

export const pageSize = (limits: Limits, limit?: number): number =>
  Math.min(limit ?? limits.page_size, limits.max_page_size);

const VALUE_TYPES = {
  int: z.int32(),
  float8: z.number(),
  timestamptz: z.iso.datetime().refine((value) => !value.startsWith('0000')),
  text: z.string().refine((value) => !value.includes('\0')),
};

/** Sort columns, such as `{'p.created_at': 'timestamptz', 'p.id': 'int'}`. Together they are unique. */
type SortColumns = Record<string, keyof typeof VALUE_TYPES>;

export interface Order {
  name: string;
  direction: 'ASC' | 'DESC';
  columns: SortColumns;
}

export const orderBy = (name: string, direction: Order['direction'], columns: SortColumns): Order => ({
  name,
  direction,
  columns,
});

export const writeCursor = (values: unknown[]): string =>
  Buffer.from(JSON.stringify(values)).toString('base64url');

export function readCursor<Schema extends z.ZodType>(cursor: string, schema: Schema): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw new Invalid('cursor', 'errors:bad_cursor');
  }
}

function after({ name, direction, columns }: Order, cursor: string): Sql {
  const types = Object.values(columns);
  const [, ...values] = readCursor(
    cursor,
    z.tuple([z.literal(name), ...types.map((type) => VALUE_TYPES[type])]),
  );
  const position = join(types.map((type, index) => sql`${values[index]}::${raw(type)}`));
  return sql`(${raw(Object.keys(columns).join(', '))}) ${raw(direction === 'ASC' ? '>' : '<')} (${position})`;
}

/** How many of the items make one page. Never none, so that a list always moves on. */
export function countThatFits(limits: Limits, items: unknown[]): number {
  let room = limits.page_bytes;
  const over = items.findIndex((item) => (room -= Buffer.byteLength(JSON.stringify(item))) < 0);
  return over === -1 ? items.length : Math.max(1, over);
}

/** Cuts a page that was fetched `asResult`, now that it is `parsed`. */
export function cutToSize(
  limits: Limits,
  { cursorAfter }: Partial<Page<unknown>>,
  parsed: Page<unknown>,
): object {
  if (!cursorAfter || jsonOf(parsed).bytes <= limits.page_bytes) return parsed;
  const count = countThatFits(limits, parsed.items);
  if (count === parsed.items.length) return parsed;
  return { ...parsed, items: parsed.items.slice(0, count), next_cursor: cursorAfter(count) };
}

export interface PageQuery {
  /** `SELECT … FROM …`. Its rows hold each sort column under the name after the dot. */
  select: Sql;
  within?: Slice;
  where?: Sql;
  /** Conditions that share out the rows and each have an index in this order. Their first rows are merged. */
  parts?: Sql[];
  /** For rows that lie under some values of an index's first column, however small a share of `table` they are. */
  across?: { table: Sql; column: Sql; values: number[] };
  order: Order;
  /** See `quick`. */
  isQuick?: boolean;
  /** The page is the operation's result, and so is measured by the JSON that is sent anyway. */
  asResult?: boolean;
}

/** Keyset paging: a deep page costs what the first does, and other people's writes shift nothing. */
export async function fetchPage<Row extends object, Item = Row>(
  { db, config }: App,
  { cursor, limit }: PageArguments,
  {
    select,
    within,
    where,
    parts = [],
    across,
    order,
    present = (row) => row as Row & Item,
    isQuick,
    asResult,
  }: PageQuery & { present?: (row: Row) => Item },
): Promise<Page<Item>> {
  const size = pageSize(config.limits, limit);
  const columns = Object.keys(order.columns);
  const keys = [...(within ? [within.key] : []), ...columns.map(raw)];
  const names = columns.map((column) => column.replace(/^.*\./, ''));
  const firstBy = (values: Sql[], count = size + 1): Sql =>
    sql`ORDER BY ${join(values, ` ${order.direction}, `, '', ` ${order.direction}`)} LIMIT ${raw(String(count))}`;
  const wanted = all(within?.where, where, cursor && after(order, cursor));

  // Only the values whose first rows come first can have rows on this page.
  function firstAcross({ table, column, values }: NonNullable<PageQuery['across']>): Sql {
    const sorted = columns.map(raw);
    const merged = (what: Sql, from: Sql, each: number): Sql => sql`
      SELECT ${what} FROM ${from}, LATERAL (
        SELECT ${join(sorted)} FROM ${table} WHERE ${column} = ANY(ARRAY[part.value]) AND ${wanted} ${firstBy([column, ...sorted], each)}
      ) first ${firstBy(names.map((name) => raw(`first.${name}`)))}`;
    const leading = merged(sql`part.value`, sql`unnest((SELECT ${values}::int[])) part (value)`, 1);
    const ids = merged(raw(`first.${names.at(-1)}`), sql`(${leading}) part`, size + 1);
    return sql`${sorted.at(-1)} = ANY(ARRAY(${ids}))`;
  }
  const rowsOf = (part?: Sql): Sql =>
    sql`${select} WHERE ${across ? firstAcross(across) : all(wanted, part)} ${firstBy(keys)}`;
  const query =
    parts.length > 1
      ? sql`${join(parts.map(rowsOf), ') UNION ALL (', '(', ')')} ${firstBy(names.map(raw))}`
      : rowsOf(parts[0]);
  const rows = await db.rows<Row>(isQuick ? quick(query) : query);

  const items = rows.slice(0, size).map(present);
  const cursorAfter = (count: number): string =>
    writeCursor([order.name, ...names.map((name): unknown => Reflect.get(rows[count - 1] ?? {}, name))]);
  if (!asResult) items.length = countThatFits(config.limits, items);
  const next_cursor = rows.length > items.length ? cursorAfter(items.length) : null;
  return asResult ? { items, next_cursor, cursorAfter } : { items, next_cursor };
}
