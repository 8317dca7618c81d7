export { loadReview as load, reviewActions as actions } from '$lib/server/review';
