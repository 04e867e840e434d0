import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { importToolFiles } from './import';

// Each name is also in an earlier description, where a search of the text would find it.
const tools = [
  { description: 'Call before "zap"', inputSchema: { properties: { name: { enum: [1, [], {}] } } }, name: 'peek' },
  7,
  { name: 'zap' },
];
const pretty = (document) => JSON.stringify(document, null, 2);
const api = {
  openapi: '3.1.0',
  paths: { '/a': { get: { summary: 'See zap', operationId: 'peek' }, delete: { operationId: 'zap' } } },
};
const method = (id) => ({ httpMethod: 'GET', path: 'a', id });
const discovery = { discoveryVersion: 'v1', resources: { a: { methods: { x: method('peek'), y: method('zap') } } } };

it.each([
  ['a list', pretty(tools)],
  ['a reply, with CRLF and blank lines', `\n\n${pretty({ result: { tools } })}`.replaceAll('\n', '\r\n')],
  ['one line', `\n${JSON.stringify(tools)}`],
  ['JSON Lines', `${JSON.stringify(tools[0])}\n\n${JSON.stringify(tools[2])}`],
  ['YAML', `# Tools\n${stringify({ tools })}`],
  ['OpenAPI', pretty(api)],
  ['OpenAPI in YAML', stringify(api)],
  ['Discovery', pretty(discovery)],
])('finds the line that names each tool in %s', (_, text) => {
  const lineOf = (name) => text.split('\n').findIndex((line) => RegExp(`(name|Id|id)"?: ?"?${name}`).test(line)) + 1;
  expect(importToolFiles([{ name: 'a', bytes: Buffer.from(text) }])[0].lines).toEqual([
    ['peek', lineOf('peek')],
    ['zap', lineOf('zap')],
  ]);
});

it('places an operation that has no id at its method', () => {
  const bytes = Buffer.from('openapi: 3.0.0\npaths:\n  /a:\n    get:\n      summary: Get');
  expect(importToolFiles([{ name: 'a', bytes }])[0].lines).toEqual([['get_a', 4]]);
});
