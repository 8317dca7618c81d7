import type { SiteBridge } from '$backend/transports/site/bridge';
import type { Shell } from '$lib/shell/data';

declare global {
  namespace App {
    interface Platform {
      req: { stoa: SiteBridge };
    }
    interface PageData {
      shell: Shell;
      [namespace: `messages:${string}`]: Record<string, string> | undefined;
    }
  }
}
