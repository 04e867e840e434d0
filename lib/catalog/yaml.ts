import {
  type Alias,
  Composer,
  CST,
  type Document,
  type ErrorCode,
  isAlias,
  isCollection,
  isNode,
  isPair,
  isScalar,
  Lexer,
  type Node,
  Parser,
} from 'yaml';
import { getErrorMessage, InputError, isInputError } from '../support/errors';
import {
  describeCountOverLimit,
  describeSizeOverLimit,
  MAX_FILE_BYTES,
  MAX_NESTING_DEPTH,
  MEGABYTE,
  NESTED_TOO_DEEP_MESSAGE,
} from './limits';
import { type DocumentWithLines, findLineNumbersInYaml } from './lines';
import { keepYamlDigits, listYamlMisreadings, type TextPathTest } from './misreadings';
import { FileMistakesError } from './mistakes';
import { InputSizeBudget } from './size-budget';
import { explainYamlError } from './yaml-syntax';

// YAML takes some twenty times the memory and time of JSON to read.
const MAX_YAML_BYTES = 10 * MEGABYTE;
const MAX_TOKENS = 2_000_000;
// The reader searches all anchors and aliases for each alias.
const MAX_ALIASES = 10_000;

/**
 * The YAML composer recurses, and a stack overflow inside it can end the process. The parser used here does not
 * recurse.
 */
export function isYamlTooDeep(text: string): boolean {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > 2 * MAX_NESTING_DEPTH) return true;
  }
  return false;
}

/** Counts tokens without keeping them, so that an oversized file is refused before it uses memory. */
function checkSize(file: string, text: string): void {
  const refuse = (fault: string): never => {
    throw new InputError(`${file}: ${fault} for YAML. Convert it to JSON, whose limits are higher.`);
  };
  if (Buffer.byteLength(text) > MAX_YAML_BYTES) refuse(`the file is ${describeSizeOverLimit(MAX_YAML_BYTES)}`);
  let tokens = 0;
  for (const lexeme of new Lexer().lex(text))
    if (lexeme !== CST.SCALAR && ++tokens > MAX_TOKENS)
      refuse(`it holds ${describeCountOverLimit(MAX_TOKENS, 'tokens')}`);
}

function throwSyntaxMistake(file: string, text: string, at: number, cause: string, code?: ErrorCode): never {
  const { offset, message } = explainYamlError(text, at, code, cause);
  const before = text.slice(0, offset).split('\n');
  const column = (before.at(-1)?.length ?? 0) + 1;
  throw new FileMistakesError([{ file, line: before.length, column, path: [], message }]);
}

/** Stops at the first fault. `parseDocument` would go on, and keep an error with its stack for each of millions. */
function composeDocument(file: string, text: string): Document | undefined {
  const fail = (at: number, cause: string, code?: ErrorCode): never => throwSyntaxMistake(file, text, at, cause, code);
  function* tokens(): Generator<CST.Token> {
    const parser = new Parser();
    for (const lexeme of new Lexer().lex(text)) {
      yield* parser.next(lexeme);
      if (parser.stack.length > 2 * MAX_NESTING_DEPTH) throw new InputError(`${file}: ${NESTED_TOO_DEEP_MESSAGE}.`);
    }
    yield* parser.end();
  }

  let first: [offset: number, message: string, code: ErrorCode] | undefined;
  const onError = (
    at: number | number[] | { offset: number },
    code: ErrorCode,
    message: string,
    isWarning?: boolean,
  ) => {
    if (isWarning) return;
    // The composer catches what is thrown inside a collection, and reports it here again.
    first ??= [typeof at === 'number' ? at : Array.isArray(at) ? (at[0] ?? 0) : at.offset, message, code];
    fail(...first);
  };
  const composer = new Composer({
    merge: true,
    uniqueKeys: false,
    schema: 'core',
    resolveKnownTags: false,
    logLevel: 'error',
  });
  Object.assign(composer, { onError });
  let documents = 0;
  for (const token of tokens()) {
    if (token.type === 'error') fail(token.offset, token.message);
    if (token.type === 'document' && ++documents > 1) fail(token.offset, 'a second document starts here');
    if (token.type === 'doc-end' && documents === 0) fail(token.offset, 'no document comes before this end');
    Array.from(composer.next(token));
  }
  const [document] = composer.end();
  return document;
}

/** Walks the document as it would be with each alias written out, which a few lines can make enormous. */
function checkAliases(file: string, text: string, document: Document): void {
  const budget = new InputSizeBudget(`${file}: with its aliases written out, it comes to`, MAX_FILE_BYTES);
  const [anchors, targets] = [new Map<string, Node>(), new Map<Alias, Node | undefined>()];
  let marks = 0;
  function walk(node: unknown, depth: number, isCopy: boolean): void {
    const anchor = !isCopy && isNode(node) && node.anchor;
    if (anchor) anchors.set(anchor, node);
    if ((anchor || isAlias(node)) && ++marks > MAX_ALIASES)
      throw new InputError(
        `${file}: written out, it holds ${describeCountOverLimit(MAX_ALIASES, 'anchors and aliases')}.`,
      );
    if (isAlias(node)) {
      if (!isCopy) targets.set(node, anchors.get(node.source));
      if (!targets.get(node)) throwSyntaxMistake(file, text, node.range?.[0] ?? 0, '', 'BAD_ALIAS');
      walk(targets.get(node), depth, true);
    } else if (isPair(node)) {
      for (const part of [node.key, node.value]) walk(part, depth, isCopy);
    } else if (isCollection(node)) {
      // An alias inside its own anchor ends here too.
      if (depth > MAX_NESTING_DEPTH) throw new InputError(`${file}: ${NESTED_TOO_DEEP_MESSAGE}.`);
      budget.spend(1, 0);
      for (const item of node.items) walk(item, depth + 1, isCopy);
    } else if (isScalar(node)) budget.spend(1, node.source?.length ?? 0);
  }
  walk(document.contents, 1, false);
}

export function parseYaml(file: string, text: string, isText?: TextPathTest): DocumentWithLines {
  checkSize(file, text);
  try {
    const document = composeDocument(file, text);
    if (!document) return { document: null };
    checkAliases(file, text, document);
    if (isText) keepYamlDigits(document, isText);
    // The reader's own limit counts the uses of an anchor and not their size.
    return {
      document: document.toJS({ maxAliasCount: -1 }),
      findLines: (paths) => findLineNumbersInYaml(text, document, paths),
      listMisreadings: () => listYamlMisreadings(text, document, isText),
    };
  } catch (cause) {
    if (isInputError(cause)) throw cause;
    throw new InputError(
      `${file}: ${cause instanceof RangeError ? NESTED_TOO_DEEP_MESSAGE : getErrorMessage(cause)}.`,
      { cause },
    );
  }
}
