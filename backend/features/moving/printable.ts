// A message may quote the file, whose control characters must not steer the terminal.
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');
