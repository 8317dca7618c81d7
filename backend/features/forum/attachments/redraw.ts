import { Invalid, type Context } from '../../../core/index.js';
import { isImage, reencode, type Frame } from './image.js';
import { inTurn } from './upload.js';

/** Stores a picture of the site or of a member, drawn anew within a frame. Gives the key of its file. */
export async function storeRedrawn(
  context: Context,
  source: AsyncIterable<Uint8Array>,
  frame: Frame,
): Promise<string> {
  const { files, config } = context;
  const { bytes } = await files.spool(source, (read) =>
    inTurn(context)(async () => {
      const original = await read();
      if (!isImage(original)) throw new Invalid('file', 'profile:not_an_image');
      return reencode(original, config.limits, frame);
    }),
  );
  return (await files.put(bytes)).key;
}
