import { flattenText, isJsonObject, type Json, type JsonObject } from '../support/json';
import { MAX_CATALOGUE_TOOLS } from './limits';
import type { JsonPath } from './lines';
import { hasInputSchemaKey, isToolDefinition } from './tool-definition';

/** Lists in which every item is meant as a tool, or as a group of tools. */
const LIST_KEYS = new Set(['tools', 'functions', 'functionDeclarations', 'function_declarations']);
/** JSON-RPC's reply and Bedrock's request. */
const HOLDER_KEYS = new Set(['result', 'toolConfig', 'tool_config']);
/** OpenAI's chat format and Bedrock wrap each tool. */
const WRAPPER_KEYS = ['function', 'custom', 'toolSpec', 'toolSpecification'];
const CURSOR_KEYS = ['nextCursor', 'next_cursor', 'nextPageToken', 'next_page_token', 'nextToken'];
const MORE_KEYS = ['has_more', 'hasMore'];

/** A possible tool with its enclosing namespaces, or the reason why some tools cannot be read. */
export type ToolCandidate = { path: JsonPath } & (
  | { raw: Json; wrapper?: string; namespaces: string[] }
  | { name: string; reason: string }
);

const UNDEFINED_HERE = "it is one of the provider's own tools, and the file does not define it";
const REMOTE = "it names an MCP server and not the server's tools; import that server too";
const PARTIAL = 'this is one page of a longer list; save every page in the file, or import from the server';

const isGroup = (node: JsonObject): boolean =>
  (node.type === 'namespace' || typeof node.name !== 'string' || !hasInputSchemaKey(node)) &&
  Object.entries(node).some(
    ([key, value]) => (LIST_KEYS.has(key) && Array.isArray(value)) || (HOLDER_KEYS.has(key) && isJsonObject(value)),
  );

const findWrapper = (node: JsonObject): string | undefined => WRAPPER_KEYS.find((key) => isJsonObject(node[key]));
const isWrappedOrBareTool = (node: Json): boolean =>
  isJsonObject(node) && isToolDefinition(node[findWrapper(node) ?? ''] ?? node);

/** An entry with no name that switches on a provider's tool: `{"type": "web_search"}`, or Gemini's `{"googleSearch": {}}`. */
function describeHostedTool(node: JsonObject): { name: string; reason: string } | undefined {
  if ('name' in node || hasInputSchemaKey(node)) return undefined;
  const { type, server_label: label, mcp_server_name: server } = node;
  if (typeof type === 'string' && type.startsWith('mcp'))
    return { name: [label, server].find((each) => typeof each === 'string') ?? type, reason: REMOTE };
  if (typeof type === 'string') return type === 'function' ? undefined : { name: type, reason: UNDEFINED_HERE };
  const isSwitch = Object.keys(node).length > 0 && Object.values(node).every(isJsonObject);
  return isSwitch ? { name: Object.keys(node).join(', '), reason: UNDEFINED_HERE } : undefined;
}

/**
 * Every tool in a document, whatever holds it: a list, a reply, a request to a model, a namespace, or several saved
 * pages. Under a key that is not known to hold tools, only what has a name and a schema counts.
 */
export function listToolCandidates(document: Json): ToolCandidate[] {
  const found: ToolCandidate[] = [];
  const path: (string | number)[] = [];
  /** The lists that have more pages, by namespace. Only the last page of each list decides. */
  const unfinished = new Map<string, JsonPath>();
  const visitChild = (key: string | number, visit: () => void): void => {
    // `buildServiceFromEntries` refuses a longer list, so there is no need to finish it.
    if (found.length > MAX_CATALOGUE_TOOLS) return;
    path.push(key);
    visit();
    path.pop();
  };
  const skip = (unread: { name: string; reason: string }): void => void found.push({ path: [...path], ...unread });

  function visitEntry(node: Json, namespaces: string[]): void {
    if (Array.isArray(node)) {
      for (const [index, item] of node.entries()) visitChild(index, () => visitEntry(item, namespaces));
    } else if (isJsonObject(node) && isGroup(node)) {
      visitHolder(node, typeof node.name === 'string' ? [...namespaces, node.name] : namespaces);
    } else {
      const hosted = isJsonObject(node) && !findWrapper(node) && describeHostedTool(node);
      const wrapper = isJsonObject(node) && findWrapper(node);
      if (hosted) skip(hosted);
      else if (wrapper) found.push({ path: [...path], raw: unwrap(node, wrapper), wrapper, namespaces });
      else found.push({ path: [...path], raw: node, namespaces });
      // An agent that is offered as a tool may have tools of its own.
      if (isJsonObject(node))
        visitChild('tools', () => search(node.tools ?? null, [...namespaces, flattenText(node.name)]));
    }
  }

  function visitHolder(node: JsonObject, namespaces: string[]): void {
    const isGemini = 'functionDeclarations' in node || 'function_declarations' in node;
    if (Object.keys(node).some((key) => LIST_KEYS.has(key))) unfinished.delete(namespaces.join());
    for (const [key, value] of Object.entries(node))
      visitChild(key, () => {
        const count = found.length;
        if (LIST_KEYS.has(key) && Array.isArray(value)) visitEntry(value, namespaces);
        else if (HOLDER_KEYS.has(key) && isJsonObject(value)) visitHolder(value, namespaces);
        else if (LIST_KEYS.has(key) && isJsonObject(value) && Object.values(value).some(hasInputSchemaKey))
          visitMap(value, namespaces);
        else if (key === 'mcp_servers' && Array.isArray(value) && value.length > 0) skip({ name: key, reason: REMOTE });
        else search(value, [...namespaces, key]);
        if (isGemini && path.length > 1 && isJsonObject(value) && found.length === count)
          skip({ name: key, reason: UNDEFINED_HERE });
      });
    const more =
      CURSOR_KEYS.find((key) => typeof node[key] === 'string' || typeof node[key] === 'number') ??
      MORE_KEYS.find((key) => node[key] === true);
    if (more) unfinished.set(namespaces.join(), [...path, more]);
  }

  /** The AI SDK keeps tools by name. */
  function visitMap(tools: JsonObject, namespaces: string[]): void {
    for (const [name, tool] of Object.entries(tools))
      visitChild(name, () => visitEntry(isJsonObject(tool) ? { name, ...tool } : tool, namespaces));
  }

  function search(node: Json, namespaces: string[]): void {
    if (typeof node !== 'object' || node === null) return;
    if (isWrappedOrBareTool(node) || (Array.isArray(node) && node.some(isWrappedOrBareTool)))
      visitEntry(node, namespaces);
    else if (isJsonObject(node) && [...LIST_KEYS].some((key) => [node[key] ?? []].flat().some(isWrappedOrBareTool)))
      visitHolder(node, typeof node.name === 'string' ? [...namespaces, node.name] : namespaces);
    else if (Array.isArray(node))
      for (const [index, item] of node.entries()) visitChild(index, () => search(item, namespaces));
    else for (const [key, child] of Object.entries(node)) visitChild(key, () => search(child, [key]));
  }

  const isOneTool = (node: JsonObject): boolean =>
    !isGroup({ ...node, name: null }) && (('name' in node && hasInputSchemaKey(node)) || Boolean(findWrapper(node)));
  if (isJsonObject(document) && !isOneTool(document)) visitHolder(document, []);
  else visitEntry(document, []);
  if (found.length > 0)
    for (const place of unfinished.values()) found.push({ path: place, name: 'the later pages', reason: PARTIAL });
  return found;
}

/** Merges the keys beside the wrapper, such as `type` or hints, into the wrapped tool. */
function unwrap({ ...node }: JsonObject, wrapper: string): JsonObject {
  const inner = node[wrapper] as JsonObject;
  delete node[wrapper];
  return { ...node, ...inner };
}
