import { tmpdir } from 'node:os';
import { expect, it } from 'vitest';
import { harmflowWith } from '../testing/command';

// A folder that cannot be made, since help must need no workspace.
const harmflow = harmflowWith({ home: '/dev/null/home', cwd: tmpdir() });

/** The help of a command, and of every command that it lists. */
async function walk(path: string[] = []): Promise<[string, string][]> {
  const { stdout, exitCode } = await harmflow(...path, '--help');
  expect(exitCode, path.join(' ')).toBe(0);
  const listed =
    stdout
      .split('\nCommands:\n')[1]
      ?.split(/\n\n(?! )/)[0]
      .match(/(?<=^ {2})[a-z][\w-]*/gm) ?? [];
  const pages: [string, string][] = [[['harmflow', ...path].join(' '), stdout]];
  for (const name of listed.filter((each) => each !== 'help')) pages.push(...(await walk([...path, name])));
  return pages;
}

it('gives every command and subcommand an example, with only options that there are', {
  timeout: 600_000,
}, async () => {
  const pages = await walk();
  expect(pages.map(([name]) => name)).toEqual(
    expect.arrayContaining(['harmflow serve', 'harmflow campaign delete', 'harmflow import']),
  );
  for (const [name, help] of pages) {
    const [, examples = ''] = help.split(/\nExamples?:\n/);
    expect.soft(examples, `the example of ${name}`).toContain(name);
    for (const example of examples.split('\n')) {
      const [, own = ''] = pages.findLast(([each]) => `${example} `.includes(`${each} `)) ?? [];
      const options = own.split(/\nExamples?:\n/)[0].match(/--[\w-]+/g) ?? [];
      for (const option of example.split(' -- ')[0].match(/--[\w-]+/g) ?? [])
        expect.soft(options, example).toContain(option);
    }
  }
});
