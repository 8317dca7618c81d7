export { isNetwork } from './addresses.js';
export { OutboundFailure } from './failure.js';
export { guardedFetch, isWebAddress, type OutboundRequest } from './fetch.js';
