// Stores a folder's pictures and downloads. A release keeps only those that differ from the current one's.
import { In } from 'typeorm';
import { sql, type Database } from '../../../../platform/database/index.js';
import { currentPrefixOf } from '../editions.js';
import { ManualImage } from '../entities.js';
import type { Finding } from './finding.js';
import { hashOf } from './ledger.js';
import { isAnotherSites, ownerAfter, type Load } from './load.js';

type Known = Pick<ManualImage, 'hash' | 'brought_by'>;

export class LoadedPictures {
  private constructor(
    private readonly db: Database,
    private readonly load: Load,
    private readonly known: Map<string, Known>,
  ) {}

  static async of(db: Database, load: Load): Promise<LoadedPictures> {
    const { prefix, manual } = load.edition;
    const stored = await db.orm.find(ManualImage, {
      select: { edition: true, path: true, hash: true, brought_by: true },
      where: { edition: In([prefix, currentPrefixOf(manual)]) },
    });
    const ownLast = stored.sort((a, b) => a.edition.length - b.edition.length);
    return new LoadedPictures(db, load, new Map(ownLast.map((file) => [file.path, file])));
  }

  has(path: string): boolean {
    return this.known.has(path);
  }

  async store(path: string, content: Buffer): Promise<Pick<Finding, 'outcome' | 'why'>> {
    const { prefix, manual, is_current } = this.load.edition;
    const [old, hash] = [this.known.get(path), hashOf(content)];
    if (old?.hash === hash) return { outcome: 'unchanged' };
    if (isAnotherSites(this.load, old)) return { outcome: 'kept', why: 'other_site' };
    if (old && is_current) {
      await this.db.run(sql`
        INSERT INTO manual_images (edition, path, hash, content, brought_by)
        SELECT prefix, path, hash, content, brought_by FROM manual_images, manual_editions
        WHERE edition = ${prefix} AND path = ${path} AND manual = ${manual} AND NOT is_current ON CONFLICT DO NOTHING`);
    }
    const file = { edition: prefix, path, hash, content, brought_by: ownerAfter(this.load, old) };
    await this.db.orm.upsert(ManualImage, file, ['edition', 'path']);
    return { outcome: old ? 'updated' : 'created' };
  }
}
