const field = (error: unknown, name: string): string =>
  error instanceof Error && name in error ? String(Reflect.get(error, name)) : '';

export const isDeadlock = (error: unknown): boolean => field(error, 'code') === '40P01';

/** Another transaction came between: it deleted a row that this one names, or they deadlocked at every try. */
export const lostRace = (error: unknown): boolean => isDeadlock(error) || field(error, 'code') === '23503';

/** The name of the unique index or foreign key that a write ran into. */
export const violatedConstraint = (error: unknown): string | undefined =>
  ['23503', '23505'].includes(field(error, 'code')) ? field(error, 'constraint') : undefined;

const AWAY_CODE =
  /^(08...|25P03|57P0.|53300|ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH)$/;
// The driver and TypeORM give these no code.
const AWAY_MESSAGE =
  /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered a connection error|Cannot use a pool after calling end|Query runner already released|connect ENOENT)/;

export const isDatabaseAway = (error: unknown): boolean =>
  AWAY_CODE.test(field(error, 'code')) || AWAY_MESSAGE.test(field(error, 'message'));
