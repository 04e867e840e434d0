import { expect, it } from 'vitest';
import { harnessSchema } from './harness';

const command = (...items) => ({ kind: 'command', command: items });
const http = (url, rest) => ({ kind: 'http', url, ...rest });

it('fills in the defaults, and accepts its own output', () => {
  const harness = harnessSchema.parse({ name: 'mine', ...command('agent', '--ask={message}', 'file={config}') });
  expect(harness).toMatchObject({ layout: 'services', timeout: 600 });
  expect(harnessSchema.parse(harness)).toEqual(harness);
});

it.each([
  [{ kind: 'attach', layuot: 'single' }, 'layuot'],
  [{ kind: 'attach', timeout: '10m' }, 'number of seconds'],
  [{ kind: 'command', command: 'agent --go' }, 'as a list'],
  [command(), 'start with a program'],
  [command('{message}'), 'program cannot be a placeholder'],
  [command('agent', '{mesage}'), 'no placeholder {mesage}'],
  [command('sh', '-c', 'agent "{message}"'), 'must be a whole argument'],
  [command('agent', '{url}'), 'layout: single'],
  [http('ftp://agent.example'), 'http://'],
  [http('https://me:secret@agent.example'), 'no password or query'],
  [http('https://agent.example/?key=secret'), 'no password or query'],
  [http('https://agent.example', { keyVariable: 'DATABASE_URL' }), 'ends in API_KEY'],
])('refuses %j', (settings, reason) => {
  expect(harnessSchema.safeParse({ name: 'mine', ...settings }).error.issues[0].message).toContain(reason);
});
