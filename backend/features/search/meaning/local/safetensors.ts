import { openSync, readSync } from 'node:fs';

interface Stored {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  return (bits >> 15 ? -1 : 1) * (exponent ? 2 ** (exponent - 15) * (1 + fraction) : 2 ** -14 * fraction);
}

function fromBrainFloats(data: ArrayBuffer): Float32Array {
  const bits = new Uint32Array(new Uint16Array(data));
  for (let at = 0; at < bits.length; at++) bits[at] = (bits[at] ?? 0) << 16;
  return new Float32Array(bits.buffer);
}

const FORMATS: Record<string, { bytes: number; read(data: ArrayBuffer): Float32Array }> = {
  F32: { bytes: 4, read: (data) => new Float32Array(data) },
  F16: { bytes: 2, read: (data) => Float32Array.from(new Uint16Array(data), fromHalf) },
  BF16: { bytes: 2, read: fromBrainFloats },
};

/** A file of named tensors, read as they are needed. */
export class Safetensors {
  private readonly file: number;
  private readonly start: number;
  private readonly tensors: Map<string, Stored>;

  constructor(private readonly path: string) {
    this.file = openSync(path, 'r');
    const length = new DataView(this.bytes(0, 8)).getUint32(0, true);
    const header = JSON.parse(Buffer.from(this.bytes(8, length)).toString()) as Record<string, Stored>;
    this.start = 8 + length;
    this.tensors = new Map(
      Object.entries(header).map(([name, stored]) => [name.replace(/^(bert|roberta)\./, ''), stored]),
    );
  }

  /** The whole tensor, or one row of it. */
  read(name: string, row?: number): { shape: number[]; values: Float32Array } {
    const stored = this.tensors.get(name);
    const format = stored && FORMATS[stored.dtype];
    if (!format) throw new Error(`${this.path} has no tensor ${name} of floating-point numbers.`);
    const shape = row === undefined ? stored.shape : stored.shape.slice(1);
    const length = shape.reduce((product, size) => product * size, format.bytes);
    return {
      shape,
      values: format.read(this.bytes(this.start + stored.data_offsets[0] + (row ?? 0) * length, length)),
    };
  }

  private bytes(position: number, length: number): ArrayBuffer {
    const bytes = new Uint8Array(length);
    if (readSync(this.file, bytes, 0, length, position) < length)
      throw new Error(`${this.path} is cut short.`);
    return bytes.buffer;
  }
}
