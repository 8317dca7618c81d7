// The driver works out a row's shape anew for each query, and fills each row name by name, which leaves it a hash
// table. That took over a tenth of a list's time. A prepared statement's rows are made by one object literal instead.
import { compileFunction } from 'node:vm';
import pg from 'pg';

export type Answer = Pick<pg.QueryResult, 'rows' | 'rowCount'>;

type RowMaker = (texts: (string | null)[]) => unknown;
type Done = (error: Error | null, result: Answer) => void;

/** A pool or a connection. Both take a callback beside a query object, which their types leave out. */
interface Runner {
  query(query: pg.Submittable, done: Done): unknown;
}

function rowMakerFor(fields: pg.FieldDef[]): RowMaker {
  const parsers = fields.map(({ dataTypeID }): unknown => pg.types.getTypeParser(dataTypeID));
  const properties = fields.map(
    ({ name }, at) => `${JSON.stringify(name)}: texts[${at}] === null ? null : parsers[${at}](texts[${at}])`,
  );
  const make = compileFunction(`return (texts) => ({ ${properties.join()} })`, ['parsers']);
  return (make as (parsers: unknown[]) => RowMaker)(parsers);
}

/** The driver hands a query the server's messages through these two methods. */
class Run extends pg.Query {
  readonly made: unknown[] = [];

  constructor(
    private readonly statement: Statement,
    values: unknown[],
    readonly name?: string,
  ) {
    super(statement.text, values);
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    // A migration can give `SELECT *` other columns.
    const columns = fields.map(({ name }) => name).join();
    if (this.statement.shape?.columns !== columns)
      this.statement.shape = { columns, makeRow: rowMakerFor(fields) };
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    this.made.push(this.statement.shape?.makeRow(fields));
  }
}

export class Statement {
  shape?: { columns: string; makeRow: RowMaker };

  constructor(
    readonly name: string,
    readonly text: string,
  ) {}

  /** Only a statement that is sent by its name is planned once. */
  async run(runner: Runner, values: unknown[], { named }: { named: boolean }): Promise<Answer> {
    const run = new Run(this, values, named ? this.name : undefined);
    const [error, result] = await new Promise<Parameters<Done>>((resolve) =>
      runner.query(run, (...told) => resolve(told)),
    );
    if (!error) return { rows: run.made, rowCount: result.rowCount };
    // Its own stack leads only to the socket.
    Error.captureStackTrace(error);
    throw error;
  }
}
