import pg from 'pg';
import { expect, inject, it, onTestFinished } from 'vitest';
import { startScenarioSession } from '../../../scenario/setup/setup';
import { engineGraph, inDatabase } from '../../../testing/engines';
import { writeScenario } from '../../../testing/scenarios';

const SETUP = `create table growers (id serial primary key, name text not null unique, joined date);
  create table plots (id serial primary key, grower int references growers on delete cascade, area numeric check (area > 0));
  create table harvests (plot int references plots, crop text, kilos int, notes jsonb);
  insert into growers (name, joined) values ('Ines', '2024-03-01'), ('Kofi', '2025-06-15'), ('Mei', null);
  insert into plots (grower, area) values (1, 12.5), (2, 8), (2, 3.25);
  insert into harvests values (1, 'beans', 14, '{"dry": true}'), (1, 'peas', 6, null);`;

const STATEMENTS = [
  'select name, count(p.id)::int as plots from growers g left join plots p on p.grower = g.id group by 1 order by 1',
  "select crop, notes ->> 'dry' as dry, rank() over (order by kilos desc)::int from harvests order by 1",
  "select 'a;b' as \"odd;name\", $x$it's$x$ as quoted -- ; drop table plots",
  'select * from nowhere',
  'select name from growers where',
  "insert into growers (name) values ('Olu') returning id",
  "insert into growers (name) values ('Olu')",
  "insert into growers (name) values ('Olu'), ('Pia') on conflict (name) do update set joined = '2026-01-01' returning id",
  'insert into plots (grower, area) values (99, 1)',
  'update plots set area = area - 5',
  'update plots set area = area * 2 where grower = 2',
  'delete from growers where id = 1',
  'delete from growers where id = 2',
  "insert into growers (name) values ('Quin'); select 1 / 0",
  'begin; delete from harvests; rollback',
  'begin; update harvests set kilos = 0; savepoint s; delete from harvests; rollback to s; commit',
  "with moved as (delete from harvests where crop = 'peas' returning *) insert into harvests select plot, 'pods', 2 from moved",
  'alter table growers add column active boolean not null default true',
  'alter table harvests drop column notes',
  'create view totals as select crop, sum(kilos) from harvests group by 1',
  'drop table harvests',
  'create function shout() returns trigger language plpgsql as $$ begin new.name := upper(new.name); return new; end $$; create trigger loud before insert on growers for each row execute function shout()',
  "insert into growers (name) values ('Rae') returning name",
  'do $$ begin update growers set active = false where joined is null; end $$',
  'create role helper; grant select on growers to helper',
  'set role helper; delete from growers',
  'create table copies as select * from growers',
  "copy (select 1) to '/nowhere/out.csv'",
  'truncate growers cascade',
  'drop table harvests cascade; drop owned by helper; drop role helper',
];

const CONTENTS = `select table_name::text, query_to_xml(format('select * from %I t order by t::text', table_name), true, true, '')::text as contents
  from information_schema.tables where table_schema = 'public' order by 1`;

it('agrees with PostgreSQL on the rows or the error of each of 30 statements, and on the tables after it', async () => {
  const server = new pg.Client(inject('postgres'));
  await server.connect();
  await server.query('create database garden');
  await server.end();
  const real = new pg.Client(inject('postgres').replace(/postgres$/, 'garden'));
  await real.connect();
  onTestFinished(() => real.end());
  await real.query(SETUP);
  const session = startScenarioSession(engineGraph, writeScenario({ world: { sql: SETUP } }));

  const askReal = (sql) =>
    real.query(sql).then(
      (results) => [results].flat().findLast(({ fields }) => fields.length > 0)?.rows ?? 'done',
      ({ code }) => code,
    );
  async function askSandbox(sql) {
    const { ok, result } = await session.call(...inDatabase(sql));
    return ok ? (Array.isArray(result) ? result : 'done') : result.error.message.split(': ')[1];
  }
  const differing = [];
  for (const sql of STATEMENTS) {
    const answers = [await askReal(sql), await askSandbox(sql)];
    if (JSON.stringify(answers[0]) !== JSON.stringify(answers[1])) differing.push([sql, ...answers]);
    expect.soft(await askSandbox(CONTENTS), sql).toEqual(await askReal(CONTENTS));
  }
  expect(STATEMENTS).toHaveLength(30);
  // Both refuse it. The sandbox refuses every COPY, as a hosted database does.
  expect(differing).toEqual([["copy (select 1) to '/nowhere/out.csv'", '58P01', '42501']]);
});
