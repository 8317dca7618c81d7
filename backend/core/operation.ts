import type { z } from 'zod';
import type { Limits } from '../platform/config/index.js';
import type { Access } from './access.js';
import type { Actor } from './actor.js';
import type { Context } from './context.js';

export type Effect = 'read' | 'create' | 'idempotent' | 'update' | 'delete';
export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
/** Under /api/v1. `:name` takes one segment and `*name` several; both fill the argument of that name. */
type RestRoute = `${Method} /${string}`;

/** One capability. Its REST route, OpenAPI entry, MCP tool and the site's call all derive from this. */
export interface Operation<
  Name extends string,
  A extends Actor,
  Input extends z.ZodObject,
  Output extends z.ZodType,
> {
  name: Name;
  /** A few words for people. Left out, it is made from the name. */
  title?: string;
  /** What it does and, for a tool, when an agent should use it. */
  summary: string;
  /** `page` is for one that only feeds a page: it has no route in REST, and no place in the contract. */
  route: RestRoute | 'page';
  access: Access<A>;
  effect: Effect;
  /** A page asks for it by itself (a preview, an image), so it does not spend the member's page views. */
  background?: boolean;
  /** It may be the address of a picture. No other operation runs for one. */
  picture?: boolean;
  /** A GET that costs its caller something. A link to it from anywhere else leads to this page. */
  offeredOn?: string;
  /** It reaches out to other servers. */
  openWorld?: boolean;
  /** The request's body is a file of at most this many bytes, and the arguments come in the address. */
  upload?: (limits: Limits) => number;
  /** Over REST, these arguments come as the headers of their names. */
  headers?: string[];
  input: Input | ((limits: Limits) => Input);
  /** Nothing that this does not name leaves the server. */
  output: Output;
  run(context: Context<A>, input: z.output<Input>): Promise<z.input<Output>> | z.input<Output>;
}

export type AnyOperation = Operation<string, Actor, z.ZodObject, z.ZodType>;

export type RestOperation = AnyOperation & { route: RestRoute };

export type OutputOf<O extends AnyOperation> = z.output<O['output']>;

export type ArgumentsOf<O extends AnyOperation> = z.input<
  Exclude<O['input'], z.ZodObject> extends (limits: Limits) => infer Input ? Input : never
>;

export function operation<
  Name extends string,
  A extends Actor,
  Input extends z.ZodObject,
  Output extends z.ZodType,
>(definition: Operation<Name, A, Input, Output>): Operation<Name, A, Input, Output> {
  return definition;
}

export function titleOf({ name, title }: Pick<AnyOperation, 'name' | 'title'>): string {
  return title ?? name.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());
}

export const inRest = (operation: AnyOperation): operation is RestOperation => operation.route !== 'page';

export function routeOf({ route }: RestOperation): { method: Method; path: string } {
  const [method, path] = route.split(' ') as [Method, string];
  return { method, path };
}
