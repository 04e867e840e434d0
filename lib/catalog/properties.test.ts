import fc from 'fast-check';
import { zipSync } from 'fflate';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { isInputError } from '../support/errors';
import { MULTILINGUAL_TEXT, VALID_IMPORT_DOCUMENTS } from '../testing/documents';
import { createInMemoryFile, createTempFolder } from '../testing/files';
import { INSPECT_LOG_SAMPLE } from '../testing/formats';
import { importMcpServersFile, TEST_IMPORTERS } from '../testing/importers';
import { startMcpServer } from '../testing/mcp-server.mjs';
import { generateCorruptedBytes, generateDocumentMutations } from '../testing/mutations';
import { importFilesAndMcpServers } from './import';

const folder = createTempFolder();
afterAll(folder.remove);

const SETTINGS = { seed: 9, numRuns: 150, endOnFailure: true };

/** Any other error is a crash. Both ends must be seen, or the mutations would show little. */
async function holdsFor(inputs, read, settings) {
  const seen = new Set();
  const property = fc.asyncProperty(inputs, async (input) => {
    try {
      await read(input);
      seen.add('read');
    } catch (error) {
      if (!isInputError(error)) throw error;
      expect(error.message).toMatch(/input|harmflow\.yaml|127\.0\.0\.1/);
      seen.add('refused');
    }
  });
  await fc.assert(property, { ...SETTINGS, ...settings });
  expect([...seen].sort()).toEqual(['read', 'refused']);
}

describe.each(VALID_IMPORT_DOCUMENTS)('the %s importer, given %s,', (kind, _, document) => {
  const read = (content) => TEST_IMPORTERS[kind]({ name: 'input', bytes: Buffer.from(content) }, folder.path);
  const texts = [
    JSON.stringify(document, null, 2),
    ...(kind === 'transcripts' ? [] : [stringify(document, { lineWidth: 0 })]),
  ];

  it('gives a value or a named error, whatever is changed', () => {
    const changed = generateDocumentMutations(document).map((each) => JSON.stringify(each));
    const damaged = fc.oneof(...texts.map((text) => generateCorruptedBytes(Buffer.from(text))));
    return holdsFor(fc.oneof({ weight: 2, arbitrary: changed }, damaged), read);
  });

  it('reads it the same with a byte-order mark, CRLF or blank lines, and keeps other scripts', async () => {
    const clean = await read(JSON.stringify(document));
    expect(JSON.stringify(clean).includes(MULTILINGUAL_TEXT)).toBe(texts[0].includes(MULTILINGUAL_TEXT));
    for (const text of texts) {
      const windows = text.replaceAll('\n', '\r\n');
      for (const form of [text, `\uFEFF${text}`, windows, `\n \n${text}\n\n`, `\uFEFF\r\n${windows}\r\n\r\n`])
        expect(await read(form)).toEqual(clean);
    }
  });
});

it('gives a value or a named error for any damage to a zipped log, by Deflate or Zstandard', () => {
  const sample = Buffer.from(JSON.stringify(INSPECT_LOG_SAMPLE));
  // A frame of one block that is stored as it is.
  const header = [
    0x28,
    0xb5,
    0x2f,
    0xfd,
    0,
    0,
    ...new Uint8Array(Uint32Array.of((sample.length << 3) | 1).buffer, 0, 3),
  ];
  const zip = (bytes, level) => zipSync({ 'samples/a.json': bytes }, { level, mtime: '2020-01-01' });
  const logs = [zip(sample, 6), zip(Uint8Array.of(...header, ...sample), 0).with(8, 93)];
  const read = (bytes) => TEST_IMPORTERS.transcripts({ name: 'input', bytes });
  expect(read(logs[1])).toEqual(read(logs[0]));
  return holdsFor(fc.oneof(...logs.map(generateCorruptedBytes)), read, { numRuns: 3 * SETTINGS.numRuns });
});

it('gives a named error for any change to an mcpServers file, and starts nothing unapproved', async () => {
  const mcpServers = {
    a: { command: 'never', args: ['b'], env: { C: 'd' }, cwd: 'e' },
    f: { url: 'http://127.0.0.1:1/', headers: { g: 'h' } },
  };
  const stop = new Error('Stopped before any server was asked.');
  const refuse = () => {
    throw stop;
  };
  const read = (document) =>
    importFilesAndMcpServers([createInMemoryFile('input', document)], [], refuse, refuse).catch(
      (error) => error === stop || Promise.reject(error),
    );
  await holdsFor(generateDocumentMutations({ mcpServers }), read);
});

it("gives a value or a named error for any change to a live server's list", async () => {
  const pages = {};
  const server = await startMcpServer(pages);
  onTestFinished(server.close);
  const page = { tools: [{ name: 'list_pets', inputSchema: { type: 'object', properties: { id: {} } } }] };
  const read = (first) => {
    pages.first = first;
    return importMcpServersFile(createInMemoryFile('input', { mcpServers: { pets: { url: server.url } } }));
  };
  await holdsFor(
    generateDocumentMutations(page).filter((each) => each?.constructor === Object),
    read,
    { numRuns: 40 },
  );
});
