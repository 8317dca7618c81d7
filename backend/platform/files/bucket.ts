import { Readable } from 'node:stream';
import { S3mini, S3ServiceError } from 's3mini';
import type { Config } from '../config/index.js';
import { OperatorError } from '../operator-error.js';
import { patientRequests } from './bucket-requests.js';
import type { Shelf } from './shelf.js';

const PREFIX = 'uploads/';

/** Any S3-compatible store. The bucket stays private: files leave only through Stoa's access rules. */
export class Bucket implements Shelf {
  private readonly s3: S3mini;

  constructor({ s3_url, s3_region, s3_access_key, s3_secret_key, silence_seconds }: Config['uploads']) {
    this.s3 = new S3mini({
      endpoint: s3_url,
      region: s3_region,
      accessKeyId: s3_access_key,
      secretAccessKey: s3_secret_key,
      fetch: patientRequests(silence_seconds * 1000),
    });
  }

  async write(name: string, content: Uint8Array): Promise<number> {
    await (await this.s3.putObject(PREFIX + name, content)).arrayBuffer();
    return content.length;
  }

  async open(name: string): Promise<Readable | undefined> {
    const response = await this.s3.getObjectResponse(PREFIX + name);
    return response?.body ? Readable.from(response.body, { objectMode: false }) : undefined;
  }

  async has(name: string): Promise<boolean> {
    return (await this.s3.objectExists(PREFIX + name)) === true;
  }

  async move(from: string, to: string): Promise<void> {
    await this.s3.copyObject(PREFIX + from, PREFIX + to);
    await this.remove(from);
  }

  async remove(name: string): Promise<void> {
    await this.erase(PREFIX + name);
  }

  /** Writes, lists and removes a file. Tells whether a removed file is then really gone. */
  async check(): Promise<{ erases: boolean }> {
    await this.write('trial/file', Buffer.from('A trial by Stoa.'));
    const listed = await this.namesIn('trial');
    const erases = await this.erase(`${PREFIX}trial/file`);
    if (!listed.includes('file')) {
      throw new OperatorError(
        'STOA_UPLOADS_S3_URL names no bucket, as a file written there is not listed. Write it as https://HOST/BUCKET',
      );
    }
    return { erases };
  }

  async namesIn(folder: string): Promise<string[]> {
    const prefix = `${PREFIX}${folder}/`;
    const objects = await this.s3.listObjects('/', prefix);
    if (!objects) throw new OperatorError('The bucket in STOA_UPLOADS_S3_URL does not exist.');
    return objects.map(({ Key }) => Key.slice(prefix.length));
  }

  /** A bucket with versions, as Backblaze's are, only hides a file until each is deleted. False if it forbids that. */
  private async erase(key: string): Promise<boolean> {
    const { deleteMarker } = await this.s3.deleteObject(key, { versionInfo: true });
    if (!deleteMarker) return true;
    try {
      // The marker goes last, so that the file does not show again meanwhile.
      const versions = (await this.s3.listObjectVersions(key)) ?? [];
      for (const { VersionId } of versions.sort((a, b) => Number(a.IsLatest) - Number(b.IsLatest)))
        await this.s3.deleteObject({ key, versionId: VersionId });
      return true;
    } catch (error) {
      if (error instanceof S3ServiceError && error.status === 403) return false;
      throw error;
    }
  }
}
