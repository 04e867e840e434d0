import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * A value that the build has worked out, so that no start has to. Only the built command names the folder. Code that
 * runs from source finds nothing and works the value out itself, so an old build never hides a change.
 */
export function findPrebuilt<T>(name: string): T | undefined {
  const folder = process.env.HARMFLOW_PREBUILT;
  const file = folder && join(folder, `${name}.json`);
  return file && existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}
