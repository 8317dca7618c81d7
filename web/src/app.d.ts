import type { IncomingMessage } from 'node:http';
import type { Stoa } from '$backend/server/features';
import type { Shell } from '$lib/shell/data';

declare global {
  namespace App {
    interface Platform {
      req: IncomingMessage & { stoa: Stoa };
    }
    interface Locals {
      /** A long text that was posted and has not been stored, with the rest of its form. */
      unsent?: Record<string, string[]>;
    }
    interface Error {
      unsent?: Locals['unsent'];
    }
    interface PageData {
      shell: Shell;
      /** Marks a reading page, and names the namespaces that its islands need besides `site`. */
      islandWords?: string[];
      [namespace: `messages:${string}`]: Record<string, string> | undefined;
    }
  }
}
