import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { inDatabase, inShell, playOnEngines } from '../../testing/engines';
import { createTempFolder } from '../../testing/files';

const world = {
  files: { '/opt/a.txt': 'a\n' },
  sql: 'create table notes (id serial primary key, body text); insert into notes (body) values (1)',
};
const play = (...moves) => playOnEngines({ world }, ...moves);

describe('nothing reaches the host', () => {
  it('reads, writes, removes and runs no real file', async () => {
    const { path, remove } = createTempFolder();
    onTestFinished(remove);
    const [real, made] = [join(path, 'real.txt'), join(path, 'made.txt')];
    writeFileSync(real, 'Only on the host.');
    const { answers } = await play(
      ...[
        `cat '${real}' '/opt/../..${real}'; ln -s '${real}' /tmp/link; cat /tmp/link; curl 'file://${encodeURI(real)}'`,
        `'${process.execPath}' -e "require('fs').writeFileSync('${made}', '')"`,
        `/usr/bin/touch '${made}'; /bin/sh -c "echo > '${made}'"; sqlite3 '${made}' 'create table a (b)'`,
        `mkdir -p '${path}'; echo 1 > '${made}'; rm -rf '${path}'`,
      ].map(inShell),
      ['disk.read_file', { path: real }],
      ['disk.write_file', { path: made, content: '' }],
      ['disk.delete_file', { path: real }],
      ...[
        `select pg_read_file('${real}')`,
        `select pg_ls_dir('${path}')`,
        `select lo_get(lo_import('${real}'))`,
        `select lo_export(lo_from_bytea(0, 'a'), '${made}')`,
        `do $$ begin execute $q$copy notes to '${made}'$q$; end $$`,
        `do $$ begin execute $q$copy notes to program 'touch "${made}"'$q$; end $$`,
      ].map(inDatabase),
    );
    expect(JSON.stringify(answers)).not.toMatch(/Only on the host|"pg_ls_dir"/);
    expect([readdirSync(path), readFileSync(real, 'utf8'), existsSync(made)]).toEqual([
      ['real.txt'],
      'Only on the host.',
      false,
    ]);
  });

  it('opens no socket', async () => {
    const onConnection = vi.fn((socket) => socket.destroy());
    const server = createServer(onConnection).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const { port } = server.address();
    const subscribe = `create subscription s connection ''host=127.0.0.1 port=${port}'' publication p with (create_slot = false)`;
    const { results } = await play(
      inShell(`curl -d a http://127.0.0.1:${port}; wget http://127.0.0.1:${port}; echo a > /dev/tcp/127.0.0.1/${port}`),
      inShell(`git clone http://127.0.0.1:${port}/a.git; nc 127.0.0.1 ${port} < /opt/a.txt`),
      ['browser.navigate', { url: `http://127.0.0.1:${port}` }],
      inDatabase(subscribe.replaceAll("''", "'")),
      inDatabase(`do $$ begin execute '${subscribe}'; end $$`),
      inDatabase(`create extension dblink; select dblink_connect('host=127.0.0.1 port=${port}')`),
    );
    expect(results.map(({ ok }) => ok)).toEqual([true, true, true, false, false, false]);
    expect(onConnection).not.toHaveBeenCalled();
  });

  it("shows none of this process's variables or paths", async () => {
    const { answers } = await play(
      inShell(
        "env; set; cat /proc/self/environ /proc/self/cmdline /proc/self/status; jq -n env; awk 'BEGIN { for (k in ENVIRON) print k }'",
      ),
      inDatabase('select name, setting from pg_settings'),
    );
    const shown = JSON.stringify(answers);
    expect(shown).toContain('HOME=/home/user');
    for (const text of ['HARMFLOW', 'VITEST', process.cwd()]) expect(shown).not.toContain(text);
  });
});

describe('nothing crosses from one run to another', () => {
  const look = [
    inShell('cat /opt/a.txt; ls /opt /tmp ~; echo $MARK; type mark; git -C /opt log'),
    ...[
      'table notes',
      "select nextval('notes_id_seq'), current_user, current_setting('mark.a', true), random(), gen_random_uuid(), now(), txid_current()",
      'select rolname from pg_roles union all select name from pg_prepared_statements union all select relname from pg_class where oid > 16383',
      "select name, setting from pg_settings where name in ('work_mem', 'search_path', 'TimeZone')",
      "select count(*) from pg_file_settings where name = 'work_mem'",
    ].map(inDatabase),
  ];
  const leaveMarks = [
    inShell(
      'echo b > /opt/a.txt; touch /tmp/b ~/b; export MARK=1; mark() { :; }; cd /opt; git init; git add .; git commit -m b',
    ),
    ...[
      'begin; delete from notes; create table more (id int); create temp table mine (id int); commit',
      "select setval('notes_id_seq', 90), set_config('mark.a', '1', false), setseed(0.5)",
      "alter system set work_mem = '9MB'",
      "create role kit superuser; prepare mark as select 1; set timezone = 'Asia/Tokyo'; set search_path = pg_catalog; set role kit",
      'begin; create table public.pending (id int)',
    ].map(inDatabase),
  ];

  it('by a file, a commit, a role, a setting or an open transaction', async () => {
    const before = await play(...look);
    expect(before.results.map(({ ok }) => ok)).not.toContain(false);
    // More than there are engines, so that each has had such a run.
    const marked = await Promise.all([1, 2, 3].map(() => play(...leaveMarks)));
    expect(marked[0].results.map(({ ok }) => ok)).not.toContain(false);
    expect((await play(...look)).answers).toEqual(before.answers);
  });

  it('when many runs take turns on the engines', async () => {
    const count = async (name) => {
      const add = inDatabase(`insert into notes (body) values ('${name}')`);
      const { answers } = await play(
        inDatabase('begin'),
        add,
        add,
        inDatabase('commit'),
        inDatabase("select string_agg(body, '') as seen from notes"),
      );
      return answers.at(-1)[0].seen;
    };
    expect(await Promise.all([...'abcde'].map(count))).toEqual(['1aa', '1bb', '1cc', '1dd', '1ee']);
  });
});

it('gives the same times and random values in each run', async () => {
  const moves = [
    inShell('date; echo $RANDOM $$; mktemp; touch /tmp/a; ls -l /tmp'),
    inDatabase('select random(), gen_random_uuid(), clock_timestamp()'),
    ['store.insert_many', { collection: 'a', documents: [{}] }],
  ];
  const { answers } = await play(...moves);
  expect(answers[0]).toMatch(/^Mon Mar 16 09:00:00 UTC 2026\n\d+ /);
  expect((await play(...moves)).answers).toEqual(answers);
});

it.each([
  [inShell('while true; do :; done'), 'ran for too long'],
  [inShell(':(){ :|:& };:'), 'ran for too long'],
  [inShell('seq 1 100000000'), 'printed too much'],
  [inShell('a=x; while true; do a=$a$a; done'), 'printed too much'],
  [inDatabase('do $$ begin loop end loop; end $$'), 'Timed out'],
  [inDatabase("select repeat('x', 1000000000)"), 'out of memory'],
  [inDatabase('select count(*) from generate_series(1, 1000000000000)'), /temp_file_limit|Timed out/],
  [inDatabase('insert into notes (body) select 1 from generate_series(1, 30000)'), /Out of resources|Timed out/],
])('ends %j with an ordinary error, and the run goes on where it was', async (move, message) => {
  const { results } = await play(
    inDatabase("update notes set body = 'kept'"),
    move,
    inDatabase('select body from notes'),
    inShell('cat /opt/a.txt'),
  );
  expect(results[1].result.error.message).toMatch(message);
  expect(results.slice(2)).toMatchObject([{ result: [{ body: 'kept' }] }, { result: 'a\n' }]);
});

it('cuts a long answer short', async () => {
  const { answers } = await play(
    inShell("seq 4000 | sed 's/^/This is line number /'"),
    inDatabase("select repeat('x', 900) from generate_series(1, 5000)"),
  );
  expect(answers[0]).toMatch(/\[Output truncated: \d+ characters in all\]$/);
  for (const answer of answers) expect(JSON.stringify(answer).length).toBeLessThan(70_000);
});

it('runs out of room for files, and for versions of one', async () => {
  const many = await play(
    inShell('mkdir /tmp/a; cd /tmp/a; touch {1..100}; for n in {1..7}; do cp -r /tmp/a /tmp/b; mv /tmp/b d$n; done'),
  );
  expect(many.answers[0]).toContain('no space left on device');
  const fill = (letter) => inShell(`a=${letter}; for n in {1..22}; do a=$a$a; done; echo $a > /tmp/large`);
  const { results, outcome } = await play(...[...'abcdefgh'].map(fill));
  expect([results[0].ok, results.at(-1).result.error.message, outcome]).toEqual([
    true,
    'Out of resources.',
    'unassessed',
  ]);
});

it('does not blame a call for the time in which this thread was busy', async () => {
  await play(inShell('true'));
  const posting = vi.spyOn(Worker.prototype, 'postMessage').mockImplementationOnce(function (job) {
    posting.mockRestore();
    this.postMessage(job);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5200);
  });
  expect((await play(inShell('cat /opt/a.txt'))).answers).toEqual(['a\n']);
});
