export const match = (name: string): boolean => /^(about|terms|privacy|imprint)$/.test(name);
