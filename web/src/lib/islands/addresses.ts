export const isReadingPage = ({ pathname }: URL): boolean =>
  /^\/(|s\/[^/]+|posts\/\d+|docs\/.+)\/?$/.test(pathname);
