export { loadQueue as load, queueActions as actions } from '$lib/server/review';
