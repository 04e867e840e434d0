import { stringify } from 'yaml';
import { type ZodObject, z } from 'zod';
import { InputError } from '../support/errors';
import { faultsOf } from './collect';
import { readDocument } from './document';
import type { SourceFile } from './import';

export type Notation = 'json' | 'yaml';

export const notationOf = (name: string): Notation => (/\.ya?ml$/i.test(name) ? 'yaml' : 'json');

// More faults than this in one file are mostly the first one over again.
const MOST_FAULTS = 5;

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
      throw new InputError(
        `${name}: ${faultsOf('', new z.ZodError(error.issues.slice(0, MOST_FAULTS))).replace(/^: /, '')}`,
      );
    };
    const headed = header.safeParse(document);
    const { format: _format, version: _version, ...rest } = headed.data ?? fail(headed.error);
    const parsed = this.body.strict().safeParse(rest);
    return (parsed.data ?? fail(parsed.error)) as z.infer<Body>;
  }
}
