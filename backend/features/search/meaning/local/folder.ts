// A model's files, as the Hugging Face hub lays them out.

export const DESCRIPTIONS = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];
export const POOLING = '1_Pooling/config.json';
export const OPTIONAL_DESCRIPTIONS = [POOLING];
export const SAFETENSORS = 'model.safetensors';

/** From config.json. */
export interface Architecture {
  model_type: string;
  hidden_act: string;
  hidden_size: number;
  num_hidden_layers: number;
  num_attention_heads: number;
  layer_norm_eps: number;
  pad_token_id: number;
  max_position_embeddings?: number;
  position_embedding_type?: string;
}

const isBert = ({ model_type, hidden_act, position_embedding_type = 'absolute' }: Architecture): boolean =>
  ['bert', 'roberta', 'xlm-roberta'].includes(model_type) &&
  hidden_act === 'gelu' &&
  position_embedding_type === 'absolute';

/** The files that the model can be run from, the best first. */
export const weightFilesOf = (architecture: Architecture): string[] => [
  ...(isBert(architecture) ? [SAFETENSORS] : []),
  'onnx/model_quantized.onnx',
  'onnx/model.onnx',
  'model.onnx',
];

/** Which tokens' vectors make the text's. Its file says so with a flag for each way, or of late by one name. */
export function poolingOf(file: Record<string, unknown>): 'first' | 'last' | 'mean' {
  const names = [file.pooling_mode].flat();
  if (file.pooling_mode_cls_token || names.includes('cls')) return 'first';
  return file.pooling_mode_lasttoken || names.includes('lasttoken') ? 'last' : 'mean';
}
