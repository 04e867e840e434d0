import { tmpdir } from 'node:os';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { createCliRunner } from '../testing/command';
import { createCliProgram, listCommandAndSubcommands } from './program';

// A folder that cannot be made, since help must need no workspace.
const home = '/dev/null/home';
beforeEach(() => void vi.stubEnv('HARMFLOW_HOME', home));
afterEach(() => void vi.unstubAllEnvs());

async function printHelp(path: string[]): Promise<string> {
  let text = '';
  const program = createCliProgram();
  for (const command of listCommandAndSubcommands(program))
    command.configureOutput({
      writeOut: (chunk) => (text += chunk),
      getOutHelpWidth: () => 80,
      getOutHasColors: () => false,
    });
  await expect(program.parseAsync([...path, '--help'], { from: 'user' }), path.join(' ')).rejects.toMatchObject({
    exitCode: 0,
  });
  return text.replace(/\n$/, '');
}

/** The help of a command, and of every command that it lists. */
async function walk(path: string[] = []): Promise<[string, string][]> {
  const stdout = await printHelp(path);
  const listed =
    stdout
      .split('\nCommands:\n')[1]
      ?.split(/\n\n(?! )/)[0]
      .match(/(?<=^ {2})[a-z][\w-]*/gm) ?? [];
  const pages: [string, string][] = [[['harmflow', ...path].join(' '), stdout]];
  for (const name of listed.filter((each) => each !== 'help')) pages.push(...(await walk([...path, name])));
  return pages;
}

it('gives every command and subcommand an example, with only options that there are', async () => {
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

it.each([[[]], [['campaign', 'delete']]])('prints the same help for %j from the built command', async (path) => {
  const printed = await createCliRunner({ home, cwd: tmpdir() })(...path, '--help');
  expect([printed.exitCode, printed.stdout]).toEqual([0, await printHelp(path)]);
});
