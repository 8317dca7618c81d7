import { z } from 'zod';
import { lostRace } from '../platform/database/index.js';
import { admit } from './access.js';
import { isRecord, readArguments, unknownArguments } from './arguments.js';
import { createContext, perApp, type App, type Caller, type Context } from './context.js';
import { download } from './download.js';
import { Conflict, Forbidden, Invalid, TooLarge } from './errors.js';
import { toJsonSchema, type JsonSchema } from './json-schema.js';
import type { AnyOperation, OutputOf } from './operation.js';
import { cutToSize, type Page } from './paging.js';
import { validate } from './validation.js';

interface InputSchemas {
  zod: z.ZodObject;
  json: JsonSchema;
}

const knownInputs = perApp(() => new Map<AnyOperation, InputSchemas>());

/** An operation's arguments under this site's limits. */
export function inputOf(app: App, operation: AnyOperation): InputSchemas {
  const known = knownInputs(app).get(operation);
  if (known) return known;
  const zod = typeof operation.input === 'function' ? operation.input(app.config.limits) : operation.input;
  const schemas = { zod, json: toJsonSchema(zod, 'input') };
  knownInputs(app).set(operation, schemas);
  return schemas;
}

const compiledOutputs = new WeakMap<z.ZodType, z.ZodType>();

/** Compiled, a schema reads a long result several times as fast. */
function compiled(output: z.ZodType): z.ZodType {
  const known = compiledOutputs.get(output) ?? z.compile(output);
  compiledOutputs.set(output, known);
  return known;
}

async function* upTo(limit: number, upload: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of upload) {
    if ((size += chunk.length) > limit) throw new TooLarge('errors:file_too_large', { limit });
    yield chunk;
  }
}

/** A write can meet the deletion of a row that it names, such as the caller's own account. */
async function run(
  context: Context,
  operation: AnyOperation,
  input: Record<string, unknown>,
): Promise<unknown> {
  try {
    return await operation.run(context, input);
  } catch (error) {
    if (!lostRace(error)) throw error;
    admit(operation.access, await context.currentActor());
    throw new Conflict('errors:changed_meanwhile');
  }
}

/** The one way in, for every transport: admit, validate, run, and let out only what the output names. */
export async function callOperation<O extends AnyOperation>(
  app: App,
  caller: Caller,
  operation: O,
  given: unknown,
  /** From a door that offers the arguments under other names: those that it did not know. */
  ignoredAtDoor?: string[],
): Promise<OutputOf<O>> {
  admit(operation.access, caller.actor);
  if (caller.actor.bearer?.space_id && operation.effect !== 'read' && !operation.access.inSpaces)
    throw new Forbidden('spaces:token_confined');
  if (!isRecord(given)) throw new Invalid('arguments', 'errors:wrong_type', { type: 'object' });
  const { zod, json } = inputOf(app, operation);
  const input = validate(zod, readArguments(given, json));
  const limit = operation.upload?.(app.config.limits);
  const context = createContext(app, limit ? { ...caller, upload: upTo(limit, caller.upload) } : caller);
  const ran = await run(context, operation, input);
  const parsed = compiled(operation.output).parse(ran);
  const result = isRecord(ran) ? cutToSize(app.config.limits, ran, parsed as Page<unknown>) : parsed;
  const ignored_arguments = ignoredAtDoor ?? unknownArguments(given, json.properties);
  const canName = ignored_arguments.length > 0 && operation.output !== download && isRecord(result);
  return (canName ? { ...result, ignored_arguments } : result) as OutputOf<O>;
}
