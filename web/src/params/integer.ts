import type { ParamMatcher } from '@sveltejs/kit';

export const match: ParamMatcher = (segment) => /^[1-9]\d{0,9}$/.test(segment);
