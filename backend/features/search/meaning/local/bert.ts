// Most models are published only as weights. For those of the BERT family, this lays out the ONNX graph around them.
// Nine tenths of a multilingual one is its table of words, which so stays on disk.
import type { Architecture } from './folder.js';
import type { Safetensors } from './safetensors.js';

export const BERT_INPUT = 'embedded';

// ONNX's numbers for the types of tensors, and of attributes.
const TENSOR = { float: 1, int8: 3, int32: 6 };
const ATTRIBUTE = { float: 1, int: 2, ints: 7 };
const FUSED = 'com.microsoft';
// Seven bits, as processors without VNNI add two products in sixteen, and would overflow with eight.
const LARGEST_WEIGHT = 63;

/** A layer's weights as small whole numbers, turned for multiplying, with one scale for each output. */
function quantized(values: Float32Array, outputs: number): { whole: Int8Array; scales: Float32Array } {
  const inputs = values.length / outputs;
  const [whole, scales] = [new Int8Array(values.length), new Float32Array(outputs)];
  for (let output = 0; output < outputs; output++) {
    const row = values.subarray(output * inputs, (output + 1) * inputs);
    const scale = row.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / LARGEST_WEIGHT || 1;
    scales[output] = scale;
    row.forEach((value, input) => (whole[input * outputs + output] = Math.round(value / scale)));
  }
  return { whole, scales };
}

/** With `firstTokenOnly`, the last layer works out that token's vector alone. */
export function bertGraph(weights: Safetensors, architecture: Architecture, firstTokenOnly: boolean): object {
  const [node, initializer]: [object[], object[]] = [[], []];

  function tensor(dims: number[], dataType: number, { buffer }: ArrayBufferView): string {
    const name = `constant${initializer.length}`;
    initializer.push({ name, dims, dataType, rawData: new Uint8Array(buffer) });
    return name;
  }
  function constant(name: string): string {
    const { shape, values } = weights.read(name);
    return tensor(shape, TENSOR.float, values);
  }
  function apply(opType: string, input: string[], more: object = {}): string {
    const output = `value${node.length}`;
    node.push({ opType, input, output: [output], ...more });
    return output;
  }
  function dense(x: string, name: string): string {
    const { shape, values } = weights.read(`${name}.weight`);
    const [outputs = 0, inputs = 0] = shape;
    const { whole, scales } = quantized(values, outputs);
    const factors = [tensor([inputs, outputs], TENSOR.int8, whole), tensor([outputs], TENSOR.float, scales)];
    // The runtime rounds the whole input on one scale, where one token's large values would blur all the others'.
    const largest = apply('ReduceMax', [apply('Abs', [x])], {
      attribute: [{ name: 'axes', type: ATTRIBUTE.ints, ints: [2] }],
    });
    const product = apply('DynamicQuantizeMatMul', [apply('Div', [x, largest]), ...factors], {
      domain: FUSED,
    });
    return apply('Add', [apply('Mul', [product, largest]), constant(`${name}.bias`)]);
  }
  const firstToken = (x: string): string =>
    apply('Gather', [x, tensor([1], TENSOR.int32, Int32Array.of(0))], {
      attribute: [{ name: 'axis', type: ATTRIBUTE.int, i: 1 }],
    });
  const normed = (x: string, name: string): string =>
    apply(
      'LayerNormalization',
      [x, constant(`${name}.LayerNorm.weight`), constant(`${name}.LayerNorm.bias`)],
      {
        attribute: [{ name: 'epsilon', type: ATTRIBUTE.float, f: architecture.layer_norm_eps }],
      },
    );
  const added = (x: string, y: string, name: string): string =>
    normed(apply('Add', [x, dense(y, `${name}.dense`)]), name);

  let x = normed(BERT_INPUT, 'embeddings');
  for (let index = 0; index < architecture.num_hidden_layers; index++) {
    const layer = `encoder.layer.${index}`;
    const asking = firstTokenOnly && index === architecture.num_hidden_layers - 1 ? firstToken(x) : x;
    const attended = apply(
      'MultiHeadAttention',
      ['query', 'key', 'value'].map((part) =>
        dense(part === 'query' ? asking : x, `${layer}.attention.self.${part}`),
      ),
      {
        domain: FUSED,
        attribute: [{ name: 'num_heads', type: ATTRIBUTE.int, i: architecture.num_attention_heads }],
      },
    );
    x = added(asking, attended, `${layer}.attention.output`);
    x = added(
      x,
      apply('Gelu', [dense(x, `${layer}.intermediate.dense`)], { domain: FUSED }),
      `${layer}.output`,
    );
  }

  const vectors = (name: string, dimParam: string): object => {
    const dim = [{ dimValue: 1 }, { dimParam }, { dimValue: architecture.hidden_size }];
    return { name, type: { tensorType: { elemType: TENSOR.float, shape: { dim } } } };
  };
  return {
    irVersion: 8,
    opsetImport: [{ version: 17 }, { domain: FUSED, version: 1 }],
    graph: {
      name: 'bert',
      node,
      initializer,
      input: [vectors(BERT_INPUT, 'tokens')],
      output: [vectors(x, 'results')],
    },
  };
}

/** Makes the graph's input: for each token, its word's vector and its position's. */
export function tokenEmbedder(
  weights: Safetensors,
  architecture: Architecture,
): (ids: number[]) => Float32Array {
  const { model_type, pad_token_id, hidden_size: size } = architecture;
  const table = (name: string, row?: number): Float32Array =>
    weights.read(`embeddings.${name}_embeddings.weight`, row).values;
  const segment = table('token_type', 0);
  const places = table('position')
    .subarray(size * (model_type === 'bert' ? 0 : pad_token_id + 1))
    .map((value, at) => value + (segment[at % size] ?? 0));

  return (ids) => {
    const embedded = new Float32Array(ids.length * size);
    for (const [place, id] of ids.entries()) embedded.set(table('word', id), place * size);
    for (let at = 0; at < embedded.length; at++) embedded[at] = (embedded[at] ?? 0) + (places[at] ?? 0);
    return embedded;
  };
}
