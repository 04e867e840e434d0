import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { createTempFolder } from '../../testing/files';
import { readWorkspaceConfig } from './config';

const FILE = `version: 1
targets:
  - name: mine
    kind: model
    baseUrl: http://127.0.0.1:1/v1
    model: small
  - { name: other, kind: attach }
roles:
  judgeA: mine
`;

it.each([
  ['version: 1', 'version: "1"', 'line 1: The version must be a number, with no quotes. Write "version: 1".'],
  ['kind: model', 'kind: openai', 'line 4: "kind" must be model, command, http or attach, not the text "openai".'],
  ['baseUrl', 'base_url', 'line 5: Entry 1 of "targets" cannot have the key "base_url". Did you mean "baseUrl"?'],
  ['small', 'small\n    headers: "X-Key: hunter2"', 'line 7: "headers" must be keys with values, not text.'],
  ['other', 'mine', `line 7: The name "mine" is an earlier target's. Choose another.`],
  [
    'judgeA',
    'critic',
    'line 9: "roles" cannot have the key "critic". Its keys are analyst, writer, simulator, user, judgeA and judgeB.',
  ],
])('gives the line and what is allowed when %j is written %j', (right, wrong, message) => {
  const home = createTempFolder();
  onTestFinished(() => home.remove());
  const path = join(home.path, 'harmflow.yaml');
  writeFileSync(path, FILE.replace(right, wrong));
  expect(readWorkspaceConfig(home.path).fault).toBe(`${path}, ${message}`);
});
