export { loadQueue as load } from '$lib/server/review';
