import { AsyncLocalStorage } from 'node:async_hooks';

/** The built adapter gives pages Node's request as `platform.req`. Under Vite, this carries it instead. */
export const devRequest = new AsyncLocalStorage();
