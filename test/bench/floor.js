// The floor: a bare Koa route that runs one indexed query through pg, and returns 20 rows of about 8 KB.
import Koa from 'koa';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
const QUERY = `
  SELECT id, kind, title, left(body, 200) AS excerpt, status, author_id, support_count, created_at
  FROM posts ORDER BY id DESC LIMIT 20`;

new Koa()
  .use(async (context) => {
    context.body = (await pool.query(QUERY)).rows;
  })
  .listen(Number(process.env.PORT), '127.0.0.1', () => process.send('ready'));
