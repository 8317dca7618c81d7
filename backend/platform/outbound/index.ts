export { isNetwork } from './addresses.js';
export { OutboundFailure, type OutboundReason } from './failure.js';
export { guardedFetch, isWebAddress, type OutboundRequest } from './fetch.js';
