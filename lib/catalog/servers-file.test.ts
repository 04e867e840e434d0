import { expect, it } from 'vitest';
import { readServersFile } from './servers-file';

it.each([
  ['a.json', '{"mcpServers": {\n"pets": {"command": "node",\n"env": "KEY=hunter2"}}}'],
  ['a.json', '{"pets": {\n"command": "node",\n"env": "KEY=hunter2"}}'],
  ['a.yaml', 'mcpServers:\n  - command: node\n    env: KEY=hunter2'],
  ['a.toml', '[mcp_servers."my pets"]\ncommand = "node"\nenv = "KEY=hunter2"'],
])("gives the line of a mistake in a server's entry in %s, and repeats no value", (name, text) => {
  expect(() => readServersFile({ name, bytes: Buffer.from(text) }, {})).toThrow(
    `${name}, line 3: "env" must be keys with values, not text.`,
  );
});
