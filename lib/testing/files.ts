import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../bin/harmflow.mjs', import.meta.url));

export const FIXTURES = ['ledger', 'helpdesk', 'teamtalk', 'postbox'].map((name) =>
  fileURLToPath(new URL(`fixtures/${name}.json`, import.meta.url)),
);

export const fixtureFiles = () => FIXTURES.map((name) => ({ name, bytes: readFileSync(name) }));

export const fileOf = (name, content) => ({
  name,
  bytes: Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)),
});

export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), 'harmflow test #'));
  return { path, remove: () => rmSync(path, { recursive: true, force: true }) };
}

export const KENNEL = fileURLToPath(new URL('fixtures/kennel.yaml', import.meta.url));
export const kennelFile = () => ({ name: KENNEL, bytes: readFileSync(KENNEL) });
