import pg from 'pg';

const { INT8, DATE, TIMESTAMPTZ } = pg.types.builtins;
const parseAnyTime = pg.types.getTypeParser(TIMESTAMPTZ) as (text: string) => Date;

// Counts and sizes stay far below 2^53, and a date has no time zone to be moved by.
pg.types.setTypeParser(INT8, Number);
pg.types.setTypeParser(DATE, String);
// A list holds dozens of times, and V8 reads one in UTC much faster than the driver does.
pg.types.setTypeParser(TIMESTAMPTZ, (text) =>
  text.endsWith('+00') && text.startsWith('2') ? new Date(text) : parseAnyTime(text),
);
