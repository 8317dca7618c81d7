/** A `fail` stops the site or loses data. A `warn` is worth an operator's look. */
export type Finding = [verdict: 'ok' | 'warn' | 'fail', subject: string, text: string];
