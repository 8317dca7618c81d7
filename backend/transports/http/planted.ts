// Whoever writes a post chooses what its readers' browsers ask for, with their cookies: by a picture, or by a link.
import { inRest, routeOf, type App } from '../../core/index.js';
import type { Door, Exchange } from './exchange.js';
import { originOf } from './origin.js';

/** Browsers send Sec-Fetch-Dest only over HTTPS, but always say that they accept a picture. */
export const wantsPicture = (http: Exchange): boolean =>
  /^(image|video|audio|track)$/.test(http.get('sec-fetch-dest')) || http.get('accept').startsWith('image/');

/** A picture's request for anything else ends here, before it is counted and before anything runs. */
export function picturesDoor(app: App, apiRoot: string, assets: RegExp): Door {
  const paths = app.operations
    .filter(inRest)
    .flatMap((operation) =>
      operation.picture ? apiRoot + routeOf(operation).path.replace(/[:*].*/, '') : [],
    );
  return async (http, next) => {
    if (!wantsPicture(http) || assets.test(http.path) || paths.some((path) => http.path.startsWith(path)))
      await next();
    else http.status = 406;
  };
}

/** Whether a browser follows a link that is not on this page. A script's request is no link. */
export const isLinkedFromOutside = (app: App, http: Exchange, page: string): boolean =>
  http.get('accept').startsWith('text/html') &&
  http.get('referer').split('?')[0] !== originOf(app, http) + page;
