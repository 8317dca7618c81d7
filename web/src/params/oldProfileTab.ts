/** The public parts of a profile in Discourse. */
export const match = (name: string): boolean => ['summary', 'activity', 'badges'].includes(name);
