import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { formatHttpGatewayCommand, formatStdioClientConfig } from './client-lines';

const PRINT = 'console.log(JSON.stringify([process.env.HARMFLOW_HOME, ...process.argv.slice(1)]))';
const launch = { command: [process.execPath, '-e', PRINT], home: "/srv/Jo's data", usesPostgres: false };
const choices = {
  servers: 'C:\\My files\\s.json',
  policy: `It's "$(echo no)" \`x\` !`,
  catalogue: 'A; b',
  observe: true,
};
const ARGUMENTS = ['gateway', choices.servers, '--policy', choices.policy, '--catalogue', 'A; b', '--yes', '--observe'];

it('gives a client each name as one argument', () => {
  expect(JSON.parse(formatStdioClientConfig(launch, choices)).mcpServers.harmflow).toEqual({
    command: process.execPath,
    args: ['-e', PRINT, ...ARGUMENTS],
    env: { HARMFLOW_HOME: launch.home },
  });
});

it('quotes each name for a shell', () => {
  const printed = execFileSync('sh', ['-c', formatHttpGatewayCommand(launch, choices)], { encoding: 'utf8' });
  expect(JSON.parse(printed)).toEqual([launch.home, ...ARGUMENTS, '--port', '4411']);
});
