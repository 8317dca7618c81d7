/** Such as .git, .DS_Store and node_modules, which nobody means to upload with a folder. */
export const isClutter = (path: string): boolean => /(^|\/)(\.|node_modules\/|__MACOSX\/)/.test(path);
export const isMarkdown = (path: string): boolean => /\.(mdx?|markdown)$/i.test(path);
