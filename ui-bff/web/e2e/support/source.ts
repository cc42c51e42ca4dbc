import { randomBytes } from 'node:crypto';
import { createConnection } from 'mysql2/promise';

export const MARKUP = '<img src=x onerror=alert(1)>';

/** A small shop in the MySQL of ASSAY_TEST_MYSQL_URL. Two of its 40 orders lack an email. */
export async function createShop() {
  const address = process.env.ASSAY_TEST_MYSQL_URL;
  if (!address) throw new Error('Set ASSAY_TEST_MYSQL_URL, or run the test with bin/test');
  const url = new URL(address);
  const server = {
    host: url.hostname,
    port: Number(url.port),
    user: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
  };
  const db = `shop_${randomBytes(4).toString('hex')}`;
  const connection = await createConnection({ ...server, multipleStatements: true });
  const orders = Array.from({ length: 40 }, (_, index) => [
    index + 1,
    index % 2,
    index < 2 ? null : `buyer${index}@example.com`,
    10 + index,
    [MARKUP, '=1+1'][index] ?? '已付款',
    new Date(),
  ]);
  await connection.query(
    `CREATE DATABASE ${db} CHARACTER SET utf8mb4; USE ${db};
     CREATE TABLE customers (id INT PRIMARY KEY);
     CREATE TABLE orders (id INT PRIMARY KEY, customer_id INT, email VARCHAR(80), amount DECIMAL(8, 2), note VARCHAR(80), created_at DATETIME);
     INSERT INTO customers VALUES (0), (1);
     INSERT INTO orders VALUES ?`,
    [orders],
  );
  async function drop() {
    await connection.query(`DROP DATABASE ${db}`);
    await connection.end();
  }
  return { ...server, db, drop };
}

export type Shop = Awaited<ReturnType<typeof createShop>>;
