import { stringify } from 'yaml';
import { type ZodObject, z } from 'zod';
import { InputError } from '../support/errors';
import { readDocument } from './document';
import { check, faultsOf } from './faults';
import type { SourceFile } from './import';
import { moreThan } from './limits';

export type Notation = 'json' | 'yaml';

export const notationOf = (name: string): Notation => (/\.ya?ml$/i.test(name) ? 'yaml' : 'json');

const MOST_ENTRIES = 100_000;

/** The path to a list or map that is too long. Zod goes through all of a map, even after a fault. */
function overlongIn(value: unknown): string[] | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if ((Array.isArray(value) ? value : Object.keys(value)).length > MOST_ENTRIES) return [];
  for (const [key, item] of Object.entries(value)) {
    const path = overlongIn(item);
    if (path) return [key, ...path];
  }
  return undefined;
}

/** One of HarmFlow's own kinds of file, which says what it is and in which version. It may be JSON or YAML. */
export class VersionedFile<Body extends ZodObject> {
  readonly format: string;

  constructor(
    private readonly kind: string,
    private readonly body: Body,
  ) {
    this.format = `harmflow-${kind}`;
  }

  write(body: z.infer<Body>, notation: Notation = 'json'): string {
    const document = { format: this.format, version: 1, ...body };
    return notation === 'yaml'
      ? stringify(document, { aliasDuplicateObjects: false, lineWidth: 0 })
      : `${JSON.stringify(document, null, 2)}\n`;
  }

  read({ name, bytes }: SourceFile): z.infer<Body> {
    return this.parse(name, readDocument(name, bytes));
  }

  parse(name: string, document: unknown): z.infer<Body> {
    const header = z.looseObject({
      format: z.literal(this.format, `expected "${this.format}"; is this a ${this.kind} file?`),
      version: z.literal(1, 'this release reads only version 1'),
    });
    const fail = (error: z.ZodError): never => {
      throw new InputError(`${name}: ${faultsOf('', error).replace(/^: /, '')}`);
    };
    const overlong = overlongIn(document);
    if (overlong)
      throw new InputError(`${name}: ${overlong.join('.') || 'top level'}: ${moreThan(MOST_ENTRIES, 'entries')}`);
    const headed = check(header, document);
    const { format: _format, version: _version, ...rest } = headed.data ?? fail(headed.error);
    const parsed = check(this.body.strict(), rest);
    return (parsed.data ?? fail(parsed.error)) as z.infer<Body>;
  }
}
