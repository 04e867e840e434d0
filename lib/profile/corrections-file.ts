import { z } from 'zod';
import { faultsOf } from '../catalog/collect';
import { readDocument } from '../catalog/document';
import type { SourceFile } from '../catalog/import';
import { InputError } from '../support/errors';
import { type Corrections, correctionsSchema } from './corrections';

const FORMAT = 'harmflow-corrections';

const headerSchema = z.object({
  format: z.literal(FORMAT, `expected "${FORMAT}"; is this a corrections file?`),
  version: z.literal(1, 'this release reads only version 1'),
});

export const writeCorrections = (corrections: Corrections): string =>
  `${JSON.stringify({ format: FORMAT, version: 1, ...corrections }, null, 2)}\n`;

export function readCorrections({ name, bytes }: SourceFile): Corrections {
  const { data, error } = headerSchema.extend(correctionsSchema.shape).strict().safeParse(readDocument(name, bytes));
  if (!data) throw new InputError(`${name}: ${faultsOf('', error)}`);
  return { tools: data.tools, edges: data.edges };
}
