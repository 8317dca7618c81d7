import type { Stoa } from '$backend/server/features';
import type { Shell } from '$lib/shell/data';

declare global {
  namespace App {
    interface Platform {
      req: { stoa: Stoa };
    }
    interface Locals {
      /** A long text that was posted and has not been stored, with the rest of its form. */
      unsent?: Record<string, string[]>;
    }
    interface Error {
      unsent?: Locals['unsent'];
    }
    interface PageState {
      /** A form led here because its session had ended. */
      signedOut?: boolean;
    }
    interface PageData {
      shell: Shell;
      [namespace: `messages:${string}`]: Record<string, string> | undefined;
    }
  }
}
