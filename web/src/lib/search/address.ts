import type { Filters } from './types';

export function parametersOf(values: Record<string, string | undefined>): URLSearchParams {
  return new URLSearchParams(
    Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  );
}

/** Made from what is typed, which may be ahead of the page's own address. */
export const searchAddress = (q: string, filters: Filters, cursor?: string): string =>
  `/search?${parametersOf({ q, ...filters, cursor })}`;
