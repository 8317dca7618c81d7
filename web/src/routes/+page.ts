import type { PageLoad } from './$types';

export const csr = false;

export const load: PageLoad = ({ data }) => data.onServer;
