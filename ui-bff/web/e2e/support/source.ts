import { randomBytes } from 'node:crypto';
import { createConnection } from 'mysql2/promise';

export const MARKUP = '<img src=x onerror=alert(1)>';

const DAY = 86_400_000;
export const CLICK_DAYS = 35;
export const LOST_DAY = 3;

/** The date, in UTC, some days before the tests began. */
const began = Date.now();
export const daysAgo = (days: number) => new Date(began - days * DAY).toISOString().slice(0, 10);

/** A day's clicks: ten in each region, one of which comes two days late. Yesterday's in the west earned little. */
export function clicksOf(days: number) {
  return Array.from({ length: 20 }, (_, index) => [
    daysAgo(days).replaceAll('-', ''),
    index % 2 ? 'west' : 'east',
    days === 1 && index % 2 ? 1 : 100,
    `${daysAgo(days)} 00:10:00`,
    `${daysAgo(index === 0 && days > 2 ? days - 2 : days)} 00:20:00`,
  ]);
}

/** A small shop in the MySQL of ASSAY_TEST_MYSQL_URL. Two of its 40 orders lack an email, and its clicks lack a day. */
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
  const days = Array.from({ length: CLICK_DAYS }, (_, index) => index + 1).filter((day) => day !== LOST_DAY);
  await connection.query(
    `CREATE DATABASE ${db} CHARACTER SET utf8mb4; USE ${db};
     CREATE TABLE customers (id INT PRIMARY KEY);
     CREATE TABLE orders (id INT PRIMARY KEY, customer_id INT, email VARCHAR(80), amount DECIMAL(8, 2), note VARCHAR(80), created_at DATETIME);
     INSERT INTO customers VALUES (0), (1);
     INSERT INTO orders VALUES ?;
     CREATE TABLE clicks (dt VARCHAR(8), region VARCHAR(8), amount INT, clicked_at DATETIME, loaded_at DATETIME);
     INSERT INTO clicks VALUES ?;
     INSERT INTO clicks (dt) VALUES (NULL), ('unknown'), ('unknown')`,
    [orders, days.flatMap(clicksOf)],
  );
  async function drop() {
    await connection.query(`DROP DATABASE ${db}`);
    await connection.end();
  }
  const query = (sql: string, values: unknown[] = []) => connection.query(sql, values);
  return { ...server, db, query, drop };
}

export type Shop = Awaited<ReturnType<typeof createShop>>;
