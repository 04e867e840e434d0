import { expect, it } from 'vitest';
import { createInMemoryFile } from '../../testing/files';
import { buildGraphFromTools, createTestTool } from '../../testing/scenarios';
import { parseRecordsFile } from './records';

const [number, integer, boolean] = ['number', 'integer', 'boolean'].map((type) => ({ type }));
const graph = buildGraphFromTools(
  createTestTool('create_order', { amount: number, quantity: integer, gift: boolean, zip: 0, note: 0 }),
  createTestTool('get_order', { 'order_id*': integer }),
  createTestTool('list_orders'),
);
const parse = (name, content) => parseRecordsFile(graph, 'acme.order', createInMemoryFile(name, content));

const CSV =
  'order_id,amount,quantity,gift,zip,note,extra\n00123,12.50,2,TRUE,02139,"Two\nlines, ""quoted""",7\n124,,1,no,10115,,8\n';
const ROWS = [
  { order_id: '00123', amount: 12.5, quantity: 2, gift: true, zip: '02139', note: 'Two\nlines, "quoted"', extra: '7' },
  { order_id: '124', amount: null, quantity: 1, gift: false, zip: '10115', note: '', extra: '8' },
];

it.each([
  ['plain', CSV],
  ['from Windows', `\uFEFF${CSV.replaceAll('\n', '\r\n')}`],
  ['with semicolons', CSV.replace(/,(?! )/g, ';')],
  ['with tabs', CSV.replace(/,(?! )/g, '\t')],
  ['with empty rows and an empty last column', `\n${CSV.replace(/(extra|7|8)\n/g, '$1,\n')},,,,,,,\n`],
])('casts only the numbers, amounts and switches of a CSV file, %s', (_, text) => {
  expect(parse('a.csv', text)).toEqual(ROWS);
});

it('takes what no agent sees from columns that start with $', () => {
  expect(parse('a.csv', 'id,$owner,$readers\n1,a@b.example,"staff, public"\n2,,')).toEqual([
    { id: '1', $owner: 'a@b.example', $readers: ['staff', 'public'] },
    { id: '2' },
  ]);
});

it.each([
  ['a.json', ROWS, ROWS],
  ['a.json', { orders: ROWS }, ROWS],
  ['a.json', { '00123': ROWS[0] }, [ROWS[0]]],
  [
    'a.json',
    { 1: { note: 'a' }, W2: { note: 'b' } },
    [
      { $id: '1', note: 'a' },
      { $id: 'W2', note: 'b' },
    ],
  ],
  ['a.jsonl', ROWS.map((row) => JSON.stringify(row)).join('\n'), ROWS],
  ['a.jsonl', { address: { zip: '1' } }, [{ address: { zip: '1' } }]],
  ['a.json', '[{"id": 1234567890123456789, "amount": 1.50}]', [{ id: '1234567890123456789', amount: 1.5 }]],
])('reads %s holding %j', (name, content, rows) => expect(parse(name, content)).toEqual(rows));

it.each([
  [
    'a.csv',
    'id,note,amount\n1,"a\nb",2\n2,c,"1,234.50"',
    'a.csv, line 4: "1,234.50", under "amount", is not a plain number.',
  ],
  ['a.csv', 'id,gift\n1,maybe', 'a.csv, line 2: "maybe", under "gift", must be true or false.'],
  ['a.csv', 'id,note\n1,a, b', 'a.csv, line 2: This row has 3 cells, and line 1 names 2 columns.'],
  ['a.csv', 'id,id\n1,2', 'a.csv, line 1: Two columns are named "id".'],
  ['a.csv', 'Orders,,\nid,note,zip\n1,a,2', 'a.csv, line 1: Column 2 has no name.'],
  ['a.csv', 'id,note\n1,"a', 'a.csv, line 2: A quote that is opened'],
  ['a.csv', `id\n${'1\n'.repeat(10_001)}`, 'limit of 10,000 records'],
  ['a.csv', '', 'a.csv: the file is empty.'],
  ['a.json', '[\n{"id": 1},\n3]', 'a.json, line 3: Entry 2 of the file must be keys with values'],
  ['a.json', '{\n"a": {},\n"b": {"$owner": 3}}', 'a.json, line 3: "$owner" must be text'],
  ['a.json', '{\n"a": {},\n"a": {}}', 'a.json, line 3: "a" is given twice'],
  ['a.json', { id: 1, note: 'a' }, 'This is not a list of records'],
  ['a.xlsx', 'a', 'records are read from .csv, .tsv, .json and .jsonl files'],
])('refuses file %#', (name, content, message) => expect(() => parse(name, content)).toThrow(message));
