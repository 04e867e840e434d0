import type { ASTNode } from '@marcbachmann/cel-js';
import { memoizeByObject } from '../support/memo';

/** A unit is one item of a list that is gone through, or one value or 64 characters that are read or built. */
export const MAX_CONDITION_COST = 2_000_000;
const CHARACTERS_PER_UNIT = 64;

export const LOOP_MACROS: ReadonlySet<string> = new Set(['all', 'exists', 'exists_one', 'filter', 'map']);

// Cached, so that a list which holds itself many times over is measured in time that follows its own size.
const measureObject = memoizeByObject((value: object): number =>
  (value instanceof Map ? [...value.values()] : Object.values(value)).reduce<number>(
    (sum, each) => sum + measureValue(each),
    1,
  ),
);

export function measureValue(value: unknown): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return 1 + value.length / CHARACTERS_PER_UNIT;
  return typeof value === 'object' && value !== null ? measureObject(value) : 1;
}

/**
 * Writes a parsed condition out again so that its work is counted: `hfLoop` around each list that a macro goes through,
 * and `hfRead` around each value that an operator or a function is given. `matches` and `join` become versions of their
 * own, since JavaScript's patterns can take exponential time, and a join can be far longer than its parts.
 */
export function addMetering(node: ASTNode): string {
  const read = (child: ASTNode): string =>
    child.op === 'value' ? addMetering(child) : `hfRead(${addMetering(child)})`;
  const source = (): string => node.input.slice(node.range.start, node.range.end);
  switch (node.op) {
    case 'value':
      return source();
    case 'id':
      return node.args;
    case '.':
    case '.?':
      return `${addMetering(node.args[0])}${node.op}${node.args[1]}`;
    case '[]':
    case '[?]':
      return `${addMetering(node.args[0])}${node.op.slice(0, -1)}${addMetering(node.args[1])}]`;
    case 'list':
      return `[${node.args.map(addMetering).join(', ')}]`;
    case 'map':
      return `{${node.args.map((entry) => entry.map(addMetering).join(': ')).join(', ')}}`;
    case '?:':
      return `(${addMetering(node.args[0])} ? ${addMetering(node.args[1])} : ${addMetering(node.args[2])})`;
    case '&&':
    case '||':
      return `(${node.args.map(addMetering).join(` ${node.op} `)})`;
    case '!_':
    case '-_':
      return `(${node.op.charAt(0)}${addMetering(node.args)})`;
    case 'call': {
      const [name, args] = node.args;
      return `${name}(${args.map(name === 'has' || name === 'size' ? addMetering : read).join(', ')})`;
    }
    case 'rcall': {
      const [name, receiver, args] = node.args;
      const plain = args.map(addMetering).join(', ');
      if (LOOP_MACROS.has(name)) return `hfLoop(${addMetering(receiver)}, ${source().length}).${name}(${plain})`;
      if (name === 'bind' || name === 'size') return `${addMetering(receiver)}.${name}(${plain})`;
      if (name === 'matches') return `hfMatches(${[receiver, ...args].map(read).join(', ')})`;
      if (name === 'join' && args.length > 0) return `hfJoin(${[receiver, ...args].map(read).join(', ')})`;
      return `${read(receiver)}.${name}(${args.map(read).join(', ')})`;
    }
    default:
      return `(${node.args.map(read).join(` ${node.op} `)})`;
  }
}
