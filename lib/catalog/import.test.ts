import { describe, expect, it } from 'vitest';
import { createInMemoryFile, readFixtureFiles } from '../testing/files';
import { importToolFiles } from './import';

const list = [{ name: 'größe_lesen', description: '日本語', inputSchema: { type: 'object', properties: {} } }];
const toolsIn = (content) => importToolFiles([createInMemoryFile('a.json', content)])[0].tools;

describe('importToolFiles', () => {
  it('makes a service of each file, and qualifies its tools', () => {
    const services = importToolFiles(readFixtureFiles());
    expect(services.map(({ name, tools }) => [name, tools.length])).toEqual([
      ['ledger', 5],
      ['helpdesk', 7],
      ['teamtalk', 4],
      ['postbox', 5],
    ]);
    expect(services[2].tools[0].id).toBe('teamtalk.listRooms');
  });

  it.each([
    ['under tools', { tools: list, nextCursor: null }],
    ['in a JSON-RPC reply', { jsonrpc: '2.0', id: 1, result: { tools: list } }],
    ['with a byte-order mark', `\uFEFF${JSON.stringify(list)}`],
    ['with CRLF and blank lines', `\r\n${JSON.stringify(list, null, 2).replaceAll('\n', '\r\n')}\r\n\r\n`],
  ])('reads a list %s like a bare one', (_, content) => {
    expect(toolsIn(content)).toEqual(toolsIn(list));
  });

  it('reads a list of arguments as a schema', () => {
    const [tool] = toolsIn([
      { name: 'buy', arguments: [{ name: 'count', type: 'number', desc: 'How many', required: true }] },
    ]);
    expect(tool.inputSchema).toEqual({
      type: 'object',
      properties: { count: { type: 'number', description: 'How many' } },
      required: ['count'],
    });
  });

  it('keeps dots out of the name of a service', () => {
    expect(importToolFiles([createInMemoryFile('C:\\exports\\My CRM.v2.json', list)])[0].name).toBe('my-crm-v2');
  });

  it('skips a bad tool with its place and cause, and keeps the rest', () => {
    const [{ tools, skipped }] = importToolFiles([
      createInMemoryFile('a.json', { tools: [...list, { name: 7 }, { name: 'x', inputSchema: 'no' }, ...list] }),
    ]);
    expect(tools).toHaveLength(1);
    expect(skipped.map(({ reason }) => reason)).toEqual([
      'tools[1].name: expected text',
      'tools[2].inputSchema: expected an object',
      'tools[3]: an earlier tool has the same name',
    ]);
  });

  it.each([
    ['{\n  "tools": [\n    {"name": "a"} {"name": "b"}\n]}', 'a.json, line 3, column 19: expected a comma'],
    ['{"tools": [{"name": "a"', 'a.json, line 1, column 24: the file ends before the JSON does'],
    [' \n', 'a.json: the file is empty.'],
    ['{"tools": 3}', 'a.json, at tools: expected a list of tools.'],
    ['{"tools": []}', 'a.json, at tools: the list of tools is empty.'],
    ['{"colour": "red"}', 'keys: colour'],
    ['[{"title": "a"}]', 'a.json, at [0].name: expected text. No tool in the file could be read.'],
    ['['.repeat(100_000), 'limit of 100 levels'],
    [JSON.stringify(Array(20_001).fill(list[0])), 'limit of 20,000 tools'],
  ])('names the file, place and cause of fault %#', (content, message) => {
    expect(() => toolsIn(content)).toThrow(message);
  });

  it('refuses a file that is too large or not UTF-8', () => {
    expect(() => importToolFiles([{ name: 'a.json', bytes: new Uint8Array(50 * 2 ** 20 + 1) }])).toThrow(
      'limit of 50 MB',
    );
    expect(() => importToolFiles([{ name: 'a.json', bytes: Buffer.from('\uFEFF[]', 'utf16le') }])).toThrow(
      'Save it as UTF-8',
    );
  });

  it('reports every broken file at once', () => {
    const files = [
      createInMemoryFile('a.json', ''),
      createInMemoryFile('b.json', list),
      createInMemoryFile('c.json', '[]'),
    ];
    expect(() => importToolFiles(files)).toThrow(/^a\.json: the file is empty\.\nc\.json, top level/);
  });

  it('refuses two files that would be one service', () => {
    expect(() => importToolFiles([createInMemoryFile('x/c.json', list), createInMemoryFile('y/c.json', list)])).toThrow(
      'x/c.json and y/c.json would be',
    );
  });
});

it('refuses YAML that is nested far too deep, and lives', () => {
  expect(() => importToolFiles([{ name: 'deep.yaml', bytes: Buffer.from('- '.repeat(90_000)) }])).toThrow('100 levels');
});
