import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { connectAgent, type AgentOptions } from './agent.js';
import { Person } from './person.js';
import {
  connectionOf,
  createStorage,
  freePort,
  runStoa,
  SETUP_CODE,
  startServer,
  type Env,
  type Templates,
} from './server.js';

/** A word that no other test uses, for names and tags on a shared site. */
export const unique = (prefix = 'x') =>
  prefix + [...randomBytes(8)].map((byte) => 'bcdfghjkmnpqrtvw'[byte % 16]).join('');

/** Every site of this checkout has the same. */
let routes: Map<string, { method: string; path: string }> | undefined;

/** A running Stoa, as its users reach it. */
export class Site {
  private loading?: ReturnType<Site['loadRoutes']>;
  private pool?: pg.Pool;

  constructor(public env: Env) {}

  get url() {
    return `http://127.0.0.1:${this.env.PORT}`;
  }

  /** Where its browsers say they come from. */
  get origin() {
    return this.env.STOA_URL ?? this.url;
  }

  visitor() {
    return new Person(this);
  }

  /** REST with a bearer credential. */
  script(token: string) {
    return new Person(this, token);
  }

  agent(path: string, token: string, options?: AgentOptions) {
    return connectAgent(this.url + path, token, options);
  }

  /** A new account, signed in. Where the site sends mail, its address is verified. */
  async member(fields: Record<string, string> = {}) {
    const person = await this.newcomer(fields);
    const verify = 'UPDATE users SET email_verified_at = now(), awaits_verification = false WHERE id = $1';
    if (this.env.SMTP_URL) await this.sql(verify, [person.id]);
    return person;
  }

  /** Just registered, and nothing more. */
  async newcomer(fields: Record<string, string> = {}) {
    const { username = unique('user') } = fields;
    const details = {
      username,
      email: `${unique()}@example.com`,
      password: 'a long test password',
      ...fields,
    };
    const person = new Person(this);
    return Object.assign(person, details, await person.call('auth_register', details)) as Person;
  }

  moderator() {
    return this.staff('moderator');
  }

  admin() {
    return this.staff('admin');
  }

  /** Straight to the database, for what no user can do: moving time, damaging a row, counting rows. */
  async sql(text: string, values?: unknown[]) {
    // A connection costs more than most statements, so it is kept for a moment. Its loss is no fault.
    this.pool ??= new pg.Pool({ ...connectionOf(this.env), idleTimeoutMillis: 2000 }).on('error', () => {});
    return (await this.pool.query(text, values)).rows;
  }

  protected async disconnect() {
    const { pool } = this;
    this.pool = undefined;
    await pool?.end();
  }

  /** Runs a `stoa` command against this site. */
  stoa(args: string[], env: Env = {}) {
    return runStoa(args, { ...this.env, ...env });
  }

  async route(name: string) {
    routes ??= await (this.loading ??= this.loadRoutes());
    return routes.get(name) ?? { method: 'POST', path: `/_call/${name}` };
  }

  private async staff(role: string) {
    const person = await this.member();
    await this.sql('UPDATE users SET role = $1 WHERE id = $2', [role, person.id]);
    return person;
  }

  private async loadRoutes() {
    const { paths } = await (await fetch(`${this.url}/api/v1/openapi.json`)).json();
    const routes = new Map();
    for (const path in paths) {
      for (const method in paths[path])
        routes.set(paths[path][method].operationId, { method: method.toUpperCase(), path });
    }
    return routes;
  }
}

export interface SiteOptions {
  /** Rate limits are off unless this sets STOA_RATE_LIMITS to "on". */
  env?: Env;
  /** The text of a settings file. */
  config?: string;
  args?: string[];
  /** A PostgreSQL server's address, or "" for the embedded database. Left out: what this run of the suite uses. */
  server?: string;
  template?: Templates;
}

/** A site whose process a test may stop, kill and start again. */
export class OwnSite extends Site {
  process!: Awaited<ReturnType<typeof startServer>>;
  private cleanUps: (() => Promise<void>)[] = [];

  /** `command` is an installed `stoa`, in place of this checkout's. */
  constructor(
    env: Env,
    private readonly command?: string,
  ) {
    super(env);
  }

  async create({ env, config, args, server, template }: SiteOptions = {}) {
    const storage = await createStorage({ server, template });
    this.cleanUps.push(storage.remove);
    if (config) storage.writeConfig(config);
    const PORT = String(await freePort());
    this.env = {
      PORT,
      // The suite's sites have a template. One that has meaning turned on must download nothing.
      ...(template && { STOA_MEANING_HUB_URL: `http://127.0.0.1:${PORT}/no-hub` }),
      STOA_SETUP_CODE: SETUP_CODE,
      STOA_RATE_LIMITS: 'off',
      ...storage.env,
      ...env,
    };
    return this.start(args);
  }

  async start(args: string[] = []) {
    this.process = await startServer(this.env, args, this.command);
    return this;
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    this.process?.child.kill(signal);
    await this.disconnect();
    return this.process?.exited;
  }

  /** Another process on the same PostgreSQL database. It is removed with this one. */
  async secondProcess() {
    const other = new OwnSite({ ...this.env, PORT: String(await freePort()) });
    this.cleanUps.unshift(() => other.remove());
    return other.start();
  }

  async remove() {
    await this.stop();
    for (const cleanUp of this.cleanUps.splice(0)) await cleanUp();
  }
}
