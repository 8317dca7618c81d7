import { z } from 'zod';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** `{type: [T, 'null']}` and `anyOf: [T, null]` both mean T here. */
export function withoutNull(schema: JsonSchema): { schema: JsonSchema; nullable: boolean } {
  const { anyOf, type } = schema;
  const [other, ...more] = anyOf?.filter((option) => option.type !== 'null') ?? [];
  if (anyOf && other && more.length === 0) return { schema: other, nullable: anyOf.length > 1 };
  if (!Array.isArray(type)) return { schema, nullable: false };
  return {
    schema: { ...schema, type: type.find((name) => name !== 'null') },
    nullable: type.includes('null'),
  };
}

/** JSON Schema in the subset that the strictest MCP clients accept. A result's schema stays open to growth. */
export function toJsonSchema(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const converted = z.toJSONSchema(schema, {
    io,
    override({ jsonSchema: node }) {
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
      if (node.format) delete node.pattern;
      delete node.propertyNames;
      if (io === 'input') return;
      if (node.additionalProperties === false) delete node.additionalProperties;
      const known = node.enum ?? (typeof node.const === 'string' ? [node.const] : undefined);
      if (!known) return;
      node.description = `${node.description ?? ''} Known values: ${known.join(', ')}.`.trim();
      delete node.enum;
      delete node.const;
    },
  });
  const plain: JsonSchema = { ...converted };
  delete plain.$schema;
  return plain;
}
