// Schemas that arguments and results share.
import { z } from 'zod';
import { LOCALES, toLocale, type Locale } from '../platform/i18n.js';

export const id = z
  .int()
  .min(1)
  .max(2 ** 31 - 1);

/** Text whose limit counts characters, as JSON Schema does, so that an emoji is one and not two. */
export const text = (limit: number): z.ZodString =>
  z
    .string()
    .refine((value) => value.length <= limit || (value.length <= 2 * limit && [...value].length <= limit), {
      error: 'errors:too_big_string',
      params: { limit },
    })
    .meta({ maxLength: limit });

/** Text with something in it besides spaces. It is kept as written. */
export const filledText = (limit: number): z.ZodString =>
  text(limit)
    .refine((value) => value.trim() !== '', { error: 'errors:required' })
    .meta({ minLength: 1, maxLength: limit });

/** Names a group or a space, in an address and after an @. */
export const slug = z
  .string()
  .trim()
  .min(1)
  .max(50)
  .toLowerCase()
  .refine((value) => /^[a-z0-9\p{Script=Han}][\w\p{Script=Han}-]*$/u.test(value) && value !== 'none', {
    error: 'errors:not_a_slug',
  });

/** A time in a result: an operation gives a Date, and the caller gets ISO 8601 in UTC. */
export const time = z
  .date()
  .transform((date) => date.toISOString())
  .pipe(z.string().meta({ format: 'date-time' }));

/** A time as an argument: ISO 8601 to any precision, down to a date alone. With no zone it is UTC. */
export const timeArgument = z
  .string()
  .min(1)
  .transform((value) =>
    value
      .trim()
      .toUpperCase()
      .replace(/^(\d{4})-?(\d\d)-?(\d\d)$/, '$1-$2-$3T00Z')
      .replace(
        // A + that was not escaped in an address arrives as a space.
        /^(\d{4})-?(\d\d)-?(\d\d)[T ](\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)?(?: ?(?:Z|UTC|GMT)|(?: ?([+-])| )(\d\d):?(\d\d)?)?$/,
        (_, ...parts: (string | undefined)[]) => {
          const [year, month, day, hour, minute = '00', second = '00', fraction = '0'] = parts;
          const [sign = '+', hours = '00', minutes = '00'] = parts.slice(7, 10);
          return `${year}-${month}-${day}T${hour}:${minute}:${second}.${fraction}${sign}${hours}:${minutes}`;
        },
      ),
  )
  .pipe(z.iso.datetime({ offset: true, error: 'errors:not_a_time' }))
  .transform((value) => new Date(value));

export const localeAmong = (locales: readonly Locale[]): z.ZodType<Locale, string> =>
  z
    .string()
    .min(1)
    .describe('One of the site’s languages, such as en or zh. Tags such as zh-CN are understood.')
    .transform((tag): string => toLocale(tag, locales) ?? tag)
    .pipe(z.enum(locales));

export const localeArgument = localeAmong(LOCALES);

/** The result of an operation that has nothing more to say. */
export const done = z.object({ ok: z.boolean() });
