import { stringify } from 'yaml';
import { type ZodObject, z } from 'zod';
import { InputError } from '../support/errors';
import { parseJsonOrYaml } from './document';
import type { InputFile } from './import';
import { describeCountOverLimit } from './limits';
import { formatZodIssues, safeParseUntilFirstIssue } from './schema-issues';

export type FileSyntax = 'json' | 'yaml';

export const detectFileSyntax = (name: string): FileSyntax => (/\.ya?ml$/i.test(name) ? 'yaml' : 'json');

const MAX_ENTRIES = 100_000;

/** The path to a list or map that is too long. Zod goes through all of a map, even after a fault. */
function findOverlongCollection(value: unknown): string[] | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if ((Array.isArray(value) ? value : Object.keys(value)).length > MAX_ENTRIES) return [];
  for (const [key, item] of Object.entries(value)) {
    const path = findOverlongCollection(item);
    if (path) return [key, ...path];
  }
  return undefined;
}

/** Reads and writes one of HarmFlow's own file formats, as JSON or YAML with `format` and `version` keys. */
export class VersionedFileFormat<Body extends ZodObject> {
  readonly format: string;

  constructor(
    private readonly kind: string,
    private readonly body: Body,
    private readonly version = 1,
  ) {
    this.format = `harmflow-${kind}`;
  }

  write(body: z.input<Body>, syntax: FileSyntax = 'json'): string {
    const document = { format: this.format, version: this.version, ...body };
    return syntax === 'yaml'
      ? stringify(document, { aliasDuplicateObjects: false, lineWidth: 0 })
      : `${JSON.stringify(document, null, 2)}\n`;
  }

  read({ name, bytes }: InputFile): z.infer<Body> {
    return this.parse(name, parseJsonOrYaml(name, bytes));
  }

  parse(name: string, document: unknown): z.infer<Body> {
    const header = z.looseObject({
      format: z.literal(this.format, `expected "${this.format}"; is this a ${this.kind} file?`),
      version: z.literal(this.version, `this release reads only version ${this.version}`),
    });
    const fail = (error: z.ZodError): never => {
      throw new InputError(`${name}: ${formatZodIssues('', error).replace(/^: /, '')}`);
    };
    const overlong = findOverlongCollection(document);
    if (overlong)
      throw new InputError(
        `${name}: ${overlong.join('.') || 'top level'}: ${describeCountOverLimit(MAX_ENTRIES, 'entries')}`,
      );
    const headed = safeParseUntilFirstIssue(header, document);
    const { format: _format, version: _version, ...rest } = headed.data ?? fail(headed.error);
    const parsed = safeParseUntilFirstIssue(this.body.strict(), rest);
    return (parsed.data ?? fail(parsed.error)) as z.infer<Body>;
  }
}
