import type { Stoa } from '$backend/server/features';
import type { Shell } from '$lib/shell/data';

declare global {
  namespace App {
    interface Platform {
      req: { stoa: Stoa };
    }
    interface PageData {
      shell: Shell;
      [namespace: `messages:${string}`]: Record<string, string> | undefined;
    }
  }
}
