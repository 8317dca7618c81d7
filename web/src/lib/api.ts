import { t } from './i18n';

/** A REST call from the browser, for what a page asks by itself. It fails with a message to show. */
export async function api<Result>(path: string, body?: object, signal?: AbortSignal): Promise<Result> {
  const isFile = body instanceof Blob;
  const request: RequestInit = body
    ? {
        method: 'POST',
        headers: { 'content-type': isFile ? 'application/octet-stream' : 'application/json' },
        body: isFile ? body : JSON.stringify(body),
      }
    : {};
  const response = await fetch(`/api/v1${path}`, { ...request, signal }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.error?.message ?? t('site:error.unsent'));
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
