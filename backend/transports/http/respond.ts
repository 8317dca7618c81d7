import { RetryLater, toOperationError, type App, type Download, type ErrorBody } from '../../core/index.js';
import { localeOf, type Exchange } from './exchange.js';

/** Sets the status and headers of a failure, and returns its body for the door to wrap. */
export function refuse(app: App, http: Exchange, thrown: unknown): ErrorBody {
  const error = toOperationError(thrown, app.log, http.state.requestId);
  http.status = error.status;
  http.set('Cache-Control', 'no-store');
  if (error instanceof RetryLater) http.set('Retry-After', String(error.seconds));
  // A client that is still sending reads the answer only once its body has been taken.
  http.req.resume();
  return error.toBody(localeOf(http, http.state.actor));
}

export function sendDownload(http: Exchange, { type, body, filename, inline, maxAge }: Download): void {
  if (filename || !inline) http.attachment(filename, { type: inline ? 'inline' : 'attachment' });
  http.set({
    'Content-Type': type,
    'Cache-Control': maxAge ? `private, max-age=${maxAge}` : 'no-store',
    // Whatever a member uploaded, it runs nothing on this origin.
    'Content-Security-Policy': "default-src 'none'; sandbox",
  });
  if (type === 'text/event-stream') http.set('X-Accel-Buffering', 'no');
  http.body = body;
}
