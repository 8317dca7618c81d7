// The process that runs the model. It says when it is ready, and then answers each text with its vector.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../../../platform/operator-error.js';
import { BERT_INPUT, bertGraph, tokenEmbedder } from './bert.js';
import { POOLING, poolingOf, SAFETENSORS, weightFilesOf, type Architecture } from './folder.js';
import { loadRuntime, type Tensor } from './packages.js';
import { Safetensors } from './safetensors.js';

export interface Setup {
  model: string;
  runtime: string;
  threads: number;
}

export interface Question {
  text: string;
  tokens: number;
}

export type Reply = { vector: number[] } | { fault: string };

const reply = (message: Reply): unknown => process.send?.(message, undefined, undefined, () => undefined);

// Ctrl-C reaches the whole process group. This one ends with its parent.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
process.on('uncaughtException', (error) => reply({ fault: messageOf(error) }));

const setup = JSON.parse(process.argv[2] ?? '') as Setup;
const runtime = loadRuntime(setup.runtime);
const pathOf = (file: string): string => join(setup.model, file);
const json = (file: string): unknown => JSON.parse(readFileSync(pathOf(file), 'utf8'));

const architecture = json('config.json') as Architecture;
const file = weightFilesOf(architecture).find((name) => existsSync(pathOf(name)));
if (!file) throw new Error(`${setup.model} has none of ${weightFilesOf(architecture).join(', ')}.`);
const weights = file === SAFETENSORS ? new Safetensors(pathOf(file)) : undefined;
const tokenizer = new runtime.Tokenizer(json('tokenizer.json'), json('tokenizer_config.json'));
const pooling = poolingOf(existsSync(pathOf(POOLING)) ? (json(POOLING) as Record<string, unknown>) : {});
const embedTokens = weights && tokenEmbedder(weights, architecture);
// RoBERTa's family spends two of its positions on padding.
const positions = (architecture.max_position_embeddings ?? Infinity) - 2;

runtime.env.wasm.numThreads = setup.threads;
const session = await runtime.InferenceSession.create(
  weights
    ? runtime.onnx.ModelProto.encode(bertGraph(weights, architecture, pooling === 'first')).finish()
    : readFileSync(pathOf(file)),
  { intraOpNumThreads: setup.threads },
);

function inputOf(name: string, ids: number[]): Tensor {
  if (embedTokens && name === BERT_INPUT)
    return new runtime.Tensor(embedTokens(ids), [1, ids.length, architecture.hidden_size]);
  const values = name === 'input_ids' ? ids : ids.map(() => Number(name === 'attention_mask'));
  return new runtime.Tensor(BigInt64Array.from(values, BigInt), [1, ids.length]);
}

/** One vector for the text, from one for each token. */
function pooled({ data, dims }: Tensor): number[] {
  const size = dims.at(-1) ?? 0;
  if (pooling === 'last') return Array.from(data.subarray(-size));
  const sum = Array.from(data.subarray(0, size));
  if (pooling === 'first') return sum;
  for (let at = size; at < data.length; at++) sum[at % size] = (sum[at % size] ?? 0) + (data[at] ?? 0);
  return sum;
}

async function vectorOf({ text, tokens }: Question): Promise<number[]> {
  const mostTokens = Math.min(tokens, positions);
  const { ids } = tokenizer.encode(text);
  // The last token closes the text, and stays.
  ids.splice(mostTokens - 1, ids.length - mostTokens);
  const outputs = await session.run(
    Object.fromEntries(session.inputNames.map((name) => [name, inputOf(name, ids)])),
  );
  const output = outputs.sentence_embedding ?? outputs[session.outputNames[0] ?? ''];
  if (!output) throw new Error('The model gives no output.');
  return pooled(output);
}

process.on('message', (question: Question) => void vectorOf(question).then((vector) => reply({ vector })));
reply({ vector: [] });
