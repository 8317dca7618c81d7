import type { Member, Reach, Scope } from './actor.js';
import type { App, Context } from './context.js';
import type { AnyOperation } from './operation.js';

export type PathParams = Record<string, string>;

/** An operation offered under another name, or with its arguments bent. */
export interface ToolAlias {
  operation: AnyOperation;
  name?: string;
  title?: string;
  summary?: string;
  /** The tool's name for an argument, by the operation's name for it. */
  rename?: Record<string, string>;
  /** Arguments that the caller cannot give: each takes the path parameter named here, or with null stays out. */
  fix?: Record<string, string | null>;
}

export interface Resource {
  uri: string;
  name: string;
  title?: string;
  description?: string;
  mimeType: string;
}

/** Each function calls operations, so that resources obey the same rules as tools. */
export interface Resources {
  templates: (Omit<Resource, 'uri'> & { uriTemplate: string })[];
  list(
    context: Context,
    params: PathParams,
    cursor?: string,
  ): Promise<{ resources: Resource[]; nextCursor?: string }>;
  read(context: Context, uri: string): Promise<{ mimeType: string; text: string }>;
}

/** One request at an endpoint that stands for one thing, such as a collection. */
export interface Visit {
  /** They take the place of the path's, so that a credential can supply one. */
  params: PathParams;
  /** Told how many messages came, and which tools and resource reads are among them. It may refuse them. */
  count(messages: number, uses: string[]): Promise<void>;
}

interface Named {
  slug: string;
  name: string;
}

interface Clearance {
  scopes: Scope[];
  classifications: string[];
}

/** What a person can hand to an OAuth client of an endpoint that serves organizations. */
export interface Grants {
  choices(context: Context<Member>): Promise<(Named & Clearance & { collections: Named[] })[]>;
  /** Refuses what the person does not have. Returns the columns of the credential. */
  check(
    context: Context<Member>,
    choice: Partial<Clearance> & { org: string; collection?: string },
  ): Promise<Clearance & { organization_id: number; collection_id: number | null }>;
}

/** An MCP endpoint is a list of operations. */
export interface McpEndpoint {
  /** Such as `/mcp/kb/:slug`. */
  path: string;
  serverName: (params: PathParams) => string;
  instructions: string;
  /** The credentials that it takes, and the OAuth scopes that it asks for. */
  reach: readonly Reach[];
  oauthScopes: readonly string[];
  /** It reads no credential, and answers as for a visitor. While this says no, it does not exist. */
  anonymous?: (app: App) => Promise<boolean>;
  /** It takes no credential that lacks this scope. */
  onlyWith?: Scope;
  /** Left out on the forum, where there is nothing to choose but the scopes. */
  grants?: Grants;
  tools: readonly (AnyOperation | ToolAlias)[];
  resources?: Resources;
  /** Runs on each request before its body is read. What it throws becomes the HTTP status. */
  open?: (context: Context, params: PathParams) => Promise<Visit>;
}

/** The endpoint's path in its one spelling, which is how OAuth names it. */
export const endpointPath = ({ path }: McpEndpoint, params: PathParams): string =>
  path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(params[name] ?? ''));
