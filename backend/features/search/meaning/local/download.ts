import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { App } from '../../../../core/index.js';
import { causeOf } from '../../../../platform/operator-error.js';
import { AskedToWait } from '../model.js';
import { DEFAULT_MODEL } from './default-model.js';
import { DESCRIPTIONS, OPTIONAL_DESCRIPTIONS, weightFilesOf, type Architecture } from './folder.js';

const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?:@([\w.-]+))?$/;
// The next try would most likely fetch the same bytes.
const REST_AFTER_DAMAGE = 3600;

interface Source {
  /** The model's address on the hub, up to the revision. */
  address: string;
  revision: string;
  signal: AbortSignal;
}

/** Fills a folder aside and then renames it, so that an interrupted download leaves no half of one. */
export async function makeFolder(folder: string, fill: (draft: string) => Promise<void>): Promise<string> {
  if (existsSync(folder)) return folder;
  await mkdir(dirname(folder), { recursive: true });
  const draft = await mkdtemp(`${folder}.new-`);
  try {
    await fill(draft);
    // Another process may have been quicker.
    if (!existsSync(folder)) await rename(draft, folder);
    return folder;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/** The hub knows a large file by its SHA-256, and a small one by the SHA-1 that git gives it. */
async function hasChecksum(path: string, checksum: string): Promise<boolean> {
  if (!existsSync(path)) return false;
  const hash =
    checksum.length === 64
      ? createHash('sha256')
      : createHash('sha1').update(`blob ${(await stat(path)).size}\0`);
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex') === checksum;
}

const ask = ({ address, revision, signal }: Source, file: string, request?: RequestInit): Promise<Response> =>
  fetch(`${address}/${revision}/${file}`, { signal, ...request }).catch((error: Error) => {
    throw new Error(`Cannot download ${address}/${revision}/${file}: ${causeOf(error)}`);
  });

/** What the hub says of a file, before it redirects to where that is kept. A plain mirror says nothing. */
async function describe(source: Source, file: string): Promise<{ commit?: string; checksum?: string }> {
  const request = { method: 'HEAD', redirect: 'manual', headers: { 'accept-encoding': 'identity' } } as const;
  const { headers } = await ask(source, file, request);
  const commit = headers.get('x-repo-commit')?.match(/^[0-9a-f]{40}$/)?.[0];
  const tag = headers.get('x-linked-etag') ?? headers.get('etag');
  return { commit, checksum: commit && tag?.match(/"([0-9a-f]{40}|[0-9a-f]{64})"/)?.[1] };
}

/** False if the model has no such file. */
async function download(source: Source, file: string, folder: string, pinned?: string): Promise<boolean> {
  const [url, path] = [`${source.address}/${source.revision}/${file}`, join(folder, file)];
  const checksum = pinned ?? (await describe(source, file)).checksum;
  const response = await ask(source, file);
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    if (response.status === 404 && !pinned) return false;
    throw new Error(
      `Cannot download ${url}: the hub answered ${response.status}. Check meaning.model and meaning.hub_url.`,
    );
  }
  await mkdir(dirname(path), { recursive: true });
  await pipeline(response.body, createWriteStream(path));
  if (checksum && !(await hasChecksum(path, checksum)))
    throw new AskedToWait(`${url} has the wrong checksum, so it is not used.`, REST_AFTER_DAMAGE);
  return true;
}

/** All files come from the commit that the revision names now. */
async function downloadAny(wanted: Source, name: string, folder: string): Promise<void> {
  const source = { ...wanted, revision: (await describe(wanted, 'config.json')).commit ?? wanted.revision };
  for (const file of DESCRIPTIONS) {
    if (!(await download(source, file, folder))) throw new Error(`The hub has no ${file} for ${name}.`);
  }
  for (const file of OPTIONAL_DESCRIPTIONS) await download(source, file, folder);
  const files = weightFilesOf(
    JSON.parse(await readFile(join(folder, 'config.json'), 'utf8')) as Architecture,
  );
  for (const file of files) if (await download(source, file, folder)) return;
  throw new Error(`${name} has none of ${files.join(', ')}. Serve it through meaning.url instead.`);
}

/** The folder that holds the chosen model, which is downloaded once if it is a hub's. */
export async function modelFolder({ config, log, stopping }: App, model: string): Promise<string> {
  if (model !== 'default' && existsSync(model)) return resolve(model);
  const wanted = model === 'default' ? DEFAULT_MODEL.name : model;
  const [, name, revision = 'main'] = HUB_NAME.exec(wanted) ?? [];
  if (!name) {
    throw new Error(
      `meaning.model is "${model}", which is not "default", a folder, or a name such as owner/model.`,
    );
  }
  const folder = join(config.server.data, 'meaning', wanted.replace('/', '--'));
  const pinned = wanted === DEFAULT_MODEL.name ? Object.entries(DEFAULT_MODEL.files) : [];
  for (const [file, checksum] of existsSync(folder) ? pinned : []) {
    if (!(await hasChecksum(join(folder, file), checksum)))
      await rm(folder, { recursive: true, force: true });
  }
  const source = {
    address: `${config.meaning.hub_url.replace(/\/+$/, '')}/${name}/resolve`,
    signal: stopping,
  };
  return makeFolder(folder, async (draft) => {
    log.info({ model: name }, 'downloading the model for search by meaning');
    if (pinned.length === 0) return downloadAny({ ...source, revision }, name, draft);
    for (const [file, checksum] of pinned)
      await download({ ...source, revision: DEFAULT_MODEL.revision }, file, draft, checksum);
  });
}
