export const MOST_LINKS = { header_links: 6, footer_links: 12 };

export const rowsUpTo = (count: number): number[] => [...Array(count).keys()];
