import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Invalid, TooLarge } from '../../../core/index.js';
import type { Limits } from '../../../platform/config/index.js';
import { programPath } from '../../../platform/package-root.js';
import { isAnimation } from './recording.js';

// Only these reach the decoder, which would also open SVG and other formats that can do more than show pixels.
const SIGNATURES =
  /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:avi[fs]|hei[cx]|hev[cx]|m[is]f1))/s;
// Only the shorter side is bounded, so that the screenshot of a long page stays legible.
const LARGEST = { width: 2560, height: 2560, fit: 'outside' } as const;
const LONGEST_WEBP = 16_383;
const WIDEST_STRIP = 8192;
// A PNG above this is a photograph, which PNG stores badly.
const LARGEST_KEPT_PNG = 2 * 2 ** 20;
const DECODING_SECONDS = 30;

export interface Frame {
  width: number;
  height: number;
  format: 'png' | 'webp';
  /** `cover` fills the frame, and cuts off what is left over. */
  fit?: 'cover';
}

export const isImage = (bytes: Buffer): boolean => SIGNATURES.test(bytes.toString('latin1', 0, 12));

interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

async function decodeHeic(bytes: Buffer): Promise<Pixels> {
  const worker = new Worker(programPath('features/forum/attachments/heic-worker'), {
    workerData: bytes,
    stdout: true,
  });
  try {
    const [pixels] = (await once(worker, 'message', {
      signal: AbortSignal.timeout(DECODING_SECONDS * 1000),
    })) as [Pixels];
    return pixels;
  } finally {
    await worker.terminate();
  }
}

/**
 * Draws the pixels into a new file, upright. Location, camera and whatever else the old one held stay behind.
 * An animation that holds none of those is kept as it is.
 */
export async function reencode(
  bytes: Buffer,
  limits: Limits,
  wanted?: Frame,
): Promise<{ bytes: Buffer; format: string }> {
  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  const damaged = (): never => {
    throw new Invalid('file', 'attachments:damaged_image');
  };

  const header = await sharp(bytes, { limitInputPixels: false }).metadata().catch(damaged);
  const { width, height, isProgressive } = header;
  const isHeic = header.compression === 'hevc';
  const pages = isHeic ? 1 : (header.pages ?? 1);
  const isRecording = !wanted && isAnimation(bytes, pages) && !header.exif && !header.xmp;
  // A plain JPEG or PNG is read a strip at a time; any other image may be held whole.
  const isPlainPng = header.format === 'png' && !header.orientation && width <= WIDEST_STRIP;
  const inStrips = !isProgressive && (header.format === 'jpeg' || isPlainPng);
  // A phone's camera has up to twice the usual limit.
  const limit = limits.image_pixels * (inStrips ? 4 : isHeic ? 2 : 1);
  if (width * height * (isRecording ? 1 : pages) > limit)
    throw new TooLarge('attachments:too_many_pixels', { width, height, megapixels: limit / 1e6 });
  if (isRecording) return { bytes, format: header.format === 'heif' ? 'avif' : header.format };

  const isKept = header.format === 'jpeg' || (header.format === 'png' && bytes.length <= LARGEST_KEPT_PNG);
  const compact =
    Math.max(width, height) > LONGEST_WEBP || width * height > limits.image_pixels ? 'png' : 'webp';
  const format = wanted?.format ?? (isHeic ? 'jpeg' : isKept ? header.format : compact);
  const decoded = isHeic ? await decodeHeic(bytes).catch(damaged) : undefined;
  const image = sharp(decoded?.data ?? bytes, {
    ...(decoded && { raw: { width: decoded.width, height: decoded.height, channels: 4 } }),
    animated: pages > 1 && !wanted,
    autoOrient: pages === 1,
    limitInputPixels: limit,
  })
    .resize({ ...(wanted ? { fit: 'inside', ...wanted } : LARGEST), withoutEnlargement: true })
    .toFormat(format, format === 'png' ? {} : { quality: 85 })
    .timeout({ seconds: DECODING_SECONDS });
  return { bytes: await image.toBuffer().catch(damaged), format };
}
