import { createRequire } from 'node:module';
import { join } from 'node:path';

export interface Tensor {
  data: Float32Array;
  dims: number[];
}

export interface Session {
  inputNames: string[];
  outputNames: string[];
  run(inputs: Record<string, Tensor>): Promise<Record<string, Tensor>>;
}

/** The little that Stoa uses of the packages in config/meaning-runtime. */
export interface Runtime {
  Tokenizer: new (tokenizer: unknown, config: unknown) => { encode(text: string): { ids: number[] } };
  onnx: { ModelProto: { encode(model: object): { finish(): Uint8Array } } };
  env: { wasm: { numThreads: number } };
  InferenceSession: { create(model: Uint8Array, options: { intraOpNumThreads: number }): Promise<Session> };
  Tensor: new (data: Float32Array | BigInt64Array, dims: number[]) => Tensor;
}

export function loadRuntime(folder: string): Runtime {
  const require = createRequire(join(folder, 'package.json'));
  const { dependencies } = require('./package.json') as { dependencies: object };
  return Object.assign({}, ...Object.keys(dependencies).map((name) => require(name) as object)) as Runtime;
}
