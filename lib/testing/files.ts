import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const CLI_BIN_PATH = fileURLToPath(new URL('../../bin/harmflow.mjs', import.meta.url));

export const FIXTURE_PATHS = ['ledger', 'helpdesk', 'teamtalk', 'postbox'].map((name) =>
  fileURLToPath(new URL(`fixtures/${name}.json`, import.meta.url)),
);

export const readFixtureFiles = () => FIXTURE_PATHS.map((name) => ({ name, bytes: readFileSync(name) }));

export const createInMemoryFile = (name, content) => ({
  name,
  bytes: Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)),
});

export function createTempFolder() {
  const path = mkdtempSync(join(tmpdir(), 'harmflow test #'));
  return { path, remove: () => rmSync(path, { recursive: true, force: true }) };
}

export const OPENAPI_FIXTURE_PATH = fileURLToPath(new URL('fixtures/kennel.yaml', import.meta.url));
export const readOpenApiFixture = () => ({ name: OPENAPI_FIXTURE_PATH, bytes: readFileSync(OPENAPI_FIXTURE_PATH) });

/** Written by release 0.1.0, for the fixture tools. */
export const VERSION_1_SCENARIOS_PATH = fileURLToPath(new URL('fixtures/scenarios-version-1.yaml', import.meta.url));

export const STDIO_NOTES_SERVER_PATH = fileURLToPath(new URL('stdio-notes-server.mjs', import.meta.url));
