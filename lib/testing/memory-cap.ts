import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { execaNode } from 'execa';
import { afterAll, beforeAll, expect, onTestFailed } from 'vitest';
import { createInMemoryFile } from './files';

const HEAP_MB = 256;
// Buffers lie outside the heap, and so outside its cap.
const PROCESS_MB = 700;
// A message that quotes a hostile file at length is not a clear one.
const MAX_MESSAGE_LENGTH = 2500;

const resolvePath = (relative) => fileURLToPath(new URL(relative, import.meta.url));

/**
 * Gives a file's tests a child process with little memory. The returned function has it import an input, and returns
 * its message.
 */
export function setUpMemoryCappedImporter() {
  // The bundle must be where it can find the packages.
  mkdirSync(resolvePath('../../node_modules/.cache'), { recursive: true });
  const folder = mkdtempSync(resolvePath('../../node_modules/.cache/capped-'));
  const [outfile, path] = [join(folder, 'child.mjs'), join(folder, 'input')];
  const start = () =>
    execaNode(outfile, { nodeOptions: [`--max-old-space-size=${HEAP_MB}`, '--expose-gc'], reject: false });
  const children = [];
  beforeAll(async () => {
    const define = { 'import.meta.url': JSON.stringify(import.meta.url) };
    await build({
      entryPoints: [resolvePath('capped-child.ts')],
      outfile,
      define,
      bundle: true,
      packages: 'external',
      platform: 'node',
      format: 'esm',
    });
    children.push(start());
  });
  afterAll(() => {
    children.pop()?.kill('SIGKILL');
    rmSync(folder, { recursive: true });
  });

  return async (kind, content) => {
    // Starting a child takes longer than most tests, so one is reused until a test fails.
    onTestFailed(() => void children.splice(0, 1, start())[0].kill('SIGKILL'));
    writeFileSync(path, content instanceof Uint8Array ? content : createInMemoryFile('', content).bytes);
    const [child] = children;
    await child.sendMessage({ kind, path });
    const { said, megabytes } = await child.getOneMessage().catch(async () => expect.fail((await child).stderr));
    expect(megabytes).toBeLessThan(PROCESS_MB);
    expect(said.length).toBeLessThan(MAX_MESSAGE_LENGTH);
    return said;
  };
}
