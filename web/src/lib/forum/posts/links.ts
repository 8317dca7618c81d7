/** The query chooses the page of a long thread, and the fragment the place on it. */
export const commentLink = (postId: number, commentId: number): string =>
  `/posts/${postId}?comment=${commentId}#comment-${commentId}`;

export const milestoneLink = (name: string): string => `/milestones/${encodeURIComponent(name)}`;

/** Reads `12`, `#12` or a post's address. Anything else is left for the operation to refuse. */
export function postNumberIn(typed: string): string {
  const text = typed.normalize('NFKC').trim();
  return /(?:^#|\/posts\/)(\d+)/.exec(text)?.[1] ?? text;
}
