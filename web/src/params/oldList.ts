/** Discourse's lists of the whole forum. */
export const match = (name: string): boolean => ['latest', 'top', 'hot', 'categories'].includes(name);
