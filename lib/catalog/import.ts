import { win32 } from 'node:path';
import { InputError, isInputError } from '../support/errors';
import { groupBy } from '../support/lists';
import { listOf } from '../support/text';
import { importMcp } from './mcp';
import { readJson } from './read-json';
import type { Service } from './tool';

export interface SourceFile {
  name: string;
  bytes: Uint8Array;
}

/** Dots are left out, because the first dot in a tool's id ends the service's name. */
function serviceName(file: string): string {
  const stem = win32.parse(file).name.normalize().toLowerCase();
  return stem.replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-').replace(/^-|-$/g, '') || 'service';
}

/** All the files or none: one error lists the fault of every broken file. */
export function importFiles(files: readonly SourceFile[]): Service[] {
  const services: Service[] = [];
  const faults: string[] = [];
  for (const [name, [file, ...others]] of groupBy(files, (file) => serviceName(file.name))) {
    if (!file) continue;
    if (others.length > 0) {
      const clashing = listOf([file, ...others].map((each) => each.name));
      faults.push(`${clashing} would be the same service, "${name}". Rename one: a file's name is its service's name.`);
      continue;
    }
    try {
      services.push(importMcp(name, file.name, readJson(file.name, file.bytes)));
    } catch (error) {
      if (!isInputError(error)) throw error;
      faults.push(error.message);
    }
  }
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  return services;
}
