import { InputError } from '../support/errors';
import { isObject, type Json } from '../support/json';
import { groupBy } from '../support/lists';
import { collect, type Entry } from './collect';
import type { FindLines, Path } from './lines';
import type { Service } from './tool';
import { readDefinition } from './tool-definition';
import { type Found, findTools } from './tool-entries';

const EXPECTED = 'Expected an MCP tool list, an OpenAPI or Google Discovery document, or a list of functions.';

const formatPath = (path: Path): string =>
  path.map((key, at) => (typeof key === 'number' ? `[${key}]` : at > 0 ? `.${key}` : key)).join('');

/** Where the list of a document with no tool is. It throws if there is no list at all. */
function findEmptyList(file: string, document: Json): string {
  if (Array.isArray(document)) return '';
  if (!isObject(document)) throw new InputError(`${file}, top level: found only plain text. ${EXPECTED}`);
  const [place, tools] = isObject(document.result)
    ? ['result.tools', document.result.tools]
    : [document.functions ? 'functions' : 'tools', document.functions ?? document.tools];
  if (Array.isArray(tools)) return place;
  if (tools !== undefined) throw new InputError(`${file}, at ${place}: expected a list of tools.`);
  const keys = Object.keys(document).slice(0, 5).join(', ') || 'none';
  throw new InputError(`${file}, top level: found no tools (keys: ${keys}). ${EXPECTED}`);
}

/** A tool keeps its own name, unless another namespace has one of that name too. */
function qualifyClashes(found: Found[]): Found[] {
  const nameOf = (each: Found): Json | undefined => ('raw' in each && isObject(each.raw) ? each.raw.name : undefined);
  const scopeOf = (each: Found): string => ('raw' in each ? each.namespaces.join('.') : '');
  const clashing = new Set(
    [...groupBy(found, nameOf)].filter(([, group]) => new Set(group.map(scopeOf)).size > 1).map(([name]) => name),
  );
  return found.map((each) => {
    const name = nameOf(each);
    return 'raw' in each && isObject(each.raw) && typeof name === 'string' && clashing.has(name) && scopeOf(each)
      ? { ...each, raw: { ...each.raw, name: `${scopeOf(each)}.${name}` } }
      : each;
  });
}

/** MCP's tool lists, and those of model providers and agent libraries, which differ only in keys and wrappers. */
export function importToolList(name: string, file: string, document: Json, findLines?: FindLines): Service {
  const found = typeof document === 'object' && document !== null ? findTools(document) : [];
  const entries = qualifyClashes(found).map((each): Entry => {
    const place = formatPath(each.path);
    return {
      place,
      path: [...each.path, ...('raw' in each && each.wrapper ? [each.wrapper] : []), 'name'],
      read: () =>
        'raw' in each ? readDefinition(each.raw, place) : { name: each.name, fault: `${place}: ${each.reason}` },
    };
  });
  return collect(name, file, entries.length > 0 ? '' : findEmptyList(file, document), entries, findLines);
}
