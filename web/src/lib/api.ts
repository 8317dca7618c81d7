import { t } from './i18n';

interface Request {
  method?: 'POST' | 'PUT';
  /** A file, or the arguments. Without one it is a GET. */
  body?: object;
  signal?: AbortSignal;
}

/** A REST call from the browser, for what a page asks by itself. It fails with a message to show. */
export async function api<Result>(
  path: string,
  { method = 'POST', body, signal }: Request = {},
): Promise<Result> {
  const isFile = body instanceof Blob;
  const sending: RequestInit | undefined = body && {
    method,
    headers: { 'content-type': isFile ? 'application/octet-stream' : 'application/json' },
    body: isFile ? body : JSON.stringify(body),
  };
  const response = await fetch(`/api/v1${path}`, { ...sending, signal }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  const { code, message = t('site:error.unsent'), details = {} } = answer?.error ?? {};
  throw new Error(code === 'VALIDATION_FAILED' ? Object.values(details).join(' ') : message);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
