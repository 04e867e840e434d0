import { Document, visit } from 'yaml';
import type { ZodObject, ZodType, z } from 'zod';
import { isJsonObject, type Json } from '../support/json';
import { findNearestName } from '../support/nearest';
import { formatList, withIndefiniteArticle } from '../support/text';
import { parseDocumentWithLines } from './document';
import type { InputFile } from './import';
import type { DocumentWithLines } from './lines';
import { assertNoMistakes, type DocumentMistake, isPathWithin, quoteFileText } from './mistakes';
import { checkAgainstSchema } from './schema-mistakes';

export type FileSyntax = 'json' | 'yaml';

export const detectFileSyntax = (name: string): FileSyntax => (/\.ya?ml$/i.test(name) ? 'yaml' : 'json');

export function createYamlDocument(value: unknown): Document {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, scalar) {
      // As a block, a text whose first line is blank would come back without its spaces.
      if (typeof scalar.value === 'string' && /^\s/.test(scalar.value)) scalar.type = 'QUOTE_DOUBLE';
    },
  });
  return document;
}

/** For a `version` that is none of `versions`. */
export function describeVersionMistake(version: unknown, versions: readonly number[]): string {
  const readable = `version${versions.length > 1 ? 's' : ''} ${formatList(versions.map(String))}`;
  if (typeof version === 'number') return `The version is ${version}, and this release reads only ${readable}.`;
  const meant = typeof version === 'string' && versions.find((each) => each === Number(version.replace(/^v/i, '')));
  return `The version must be a number, with no quotes. ${meant ? `Write "version: ${meant}".` : `This release reads ${readable}.`}`;
}

/** What is wrong with a file's `format` and `version`. The last of `versions` is the one to write today. */
export function listHeaderMistakes(document: Json, kind: string, versions: readonly number[]): DocumentMistake[] {
  const expected = `harmflow-${kind}`;
  const { format, version } = isJsonObject(document) ? document : ({} as Record<string, undefined>);
  const header = `${withIndefiniteArticle(kind)} file begins with "format: ${expected}" and "version: ${versions.at(-1)}"`;
  if (format === undefined) return [{ path: [], message: `The file has no "format", and ${header}.` }];
  if (format !== expected) {
    const given = typeof format === 'string' ? format : JSON.stringify(format);
    // The prefix makes any two of the formats look alike.
    const isSlip = given.startsWith('harmflow-')
      ? findNearestName(given.slice('harmflow-'.length), [kind])
      : findNearestName(given, [expected, kind]);
    const message = `The format is ${quoteFileText(given)}, and ${header}.${isSlip ? ` Did you mean "${expected}"?` : ''}`;
    return [{ path: ['format'], message }];
  }
  if (versions.some((each) => each === version)) return [];
  if (version === undefined) return [{ path: ['format'], message: `The file has no "version", and ${header}.` }];
  return [{ path: ['version'], message: describeVersionMistake(version, versions) }];
}

/** Leaves out each mistake that is only the effect of a misreading at the same place. */
export const mergeMisreadings = (
  misreadings: readonly DocumentMistake[],
  mistakes: readonly DocumentMistake[],
): DocumentMistake[] => {
  const places = new Set(misreadings.map(({ path }) => path.join('\n')));
  return [...misreadings, ...mistakes.filter(({ path }) => !places.has(path.join('\n')))];
};

/** All but the header. `$schema` is for editors. */
export function omitFileHeader(document: Json): Json {
  if (!isJsonObject(document)) return document;
  const { format: _format, version: _version, $schema: _schema, ...body } = document;
  return body;
}

interface FormatOptions {
  version?: number;
  /**
   * The keys under which YAML that would silently drop text, such as `when: !ok`, is a mistake. Elsewhere, files that
   * have always been read stay readable.
   */
  literalKeys?: readonly string[];
  /** The same for single values with these keys, at any depth. */
  literalFields?: readonly string[];
}

/** Reads and writes one of HarmFlow's own file formats, as JSON or YAML with `format` and `version` keys. */
export class VersionedFileFormat<Body extends ZodObject> {
  readonly format: string;
  private readonly version: number;
  private readonly literalKeys: readonly string[];
  private readonly literalFields: readonly string[];
  private readonly body: ZodType;

  constructor(
    private readonly kind: string,
    body: Body,
    { version = 1, literalKeys = [], literalFields = [] }: FormatOptions = {},
  ) {
    this.format = `harmflow-${kind}`;
    this.version = version;
    this.literalKeys = literalKeys;
    this.literalFields = literalFields;
    this.body = body.strict();
  }

  write(body: z.input<Body>, syntax: FileSyntax = 'json'): string {
    const document = { format: this.format, version: this.version, ...body };
    return syntax === 'yaml'
      ? createYamlDocument(document).toString({ lineWidth: 0 })
      : `${JSON.stringify(document, null, 2)}\n`;
  }

  /**
   * Throws a `FileMistakesError` that gives each mistake's line. `listMistakes` adds those that only the caller can
   * see, such as a tool that the catalogue lacks.
   */
  read({ name, bytes }: InputFile, listMistakes?: (body: z.infer<Body>) => DocumentMistake[]): z.infer<Body> {
    const source = parseDocumentWithLines(name, bytes);
    assertNoMistakes(name, source, listHeaderMistakes(source.document, this.kind, [this.version]));
    const { data, mistakes } = checkAgainstSchema(this.body, omitFileHeader(source.document), 'the file');
    const body = data as z.infer<Body>;
    const found = data ? (listMistakes?.(body) ?? []) : mistakes;
    assertNoMistakes(name, source, mergeMisreadings(this.listMisreadings(source), found));
    return body;
  }

  private listMisreadings({ listMisreadings }: DocumentWithLines): DocumentMistake[] {
    if (this.literalKeys.length + this.literalFields.length === 0) return [];
    const isLiteral = ({ path }: DocumentMistake): boolean =>
      this.literalKeys.some((key) => isPathWithin(path, [key])) || this.literalFields.includes(String(path.at(-1)));
    return listMisreadings?.().filter(isLiteral) ?? [];
  }
}
