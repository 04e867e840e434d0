import { type Shape, shapeOf } from '../catalog/shape';
import type { Tool } from '../catalog/tool';
import { ACTION_PARAMETERS, API_OPERATION_PARAMETER_PATTERN } from '../lexicon/parameter-roles';
import { type Argument, flatten, isText } from './arguments';
import { type Output, outputsOf, recordShape, viewShape } from './outputs';
import { type Phrase, readPhrase } from './phrase';

// Each gets a profile of all the tool's parameters.
const MOST_ACTIONS = 500;

/** All that can be told from one tool alone. This is the costly part of analysis, and so the part that is cached. */
export interface Reading {
  tool: Tool;
  action?: { parameter: string; value: string };
  phrase: Phrase;
  arguments: Argument[];
  outputs: Output[];
  /** The record that it declares as its output. */
  declared?: Shape;
  /** The same for an output with no id, such as a status or a report. */
  view?: Shape;
  /** Only its maker's mark shows that it writes. */
  isDestructive?: boolean;
}

function read(tool: Tool, prefix: string[]): Reading {
  const output = tool.outputSchema && shapeOf(tool.outputSchema);
  return {
    tool,
    phrase: readPhrase(tool, prefix),
    arguments: flatten(shapeOf(tool.inputSchema)),
    outputs: output ? outputsOf(output) : [],
    declared: output && recordShape(output),
    view: output && viewShape(output),
  };
}

/** A dispatcher takes the id of any operation in an API, and that operation's arguments as one object. */
function dispatchOf(args: readonly Argument[]): { selector: Argument; payload: Argument } | undefined {
  const selector = args.find(
    ({ words, shape }) => isText(shape) && API_OPERATION_PARAMETER_PATTERN.test(words.join('_')),
  );
  const payload = args.find(({ shape, path }) => shape.type === 'object' && !path.includes('.'));
  return selector && payload && { selector, payload };
}

export const isDispatcher = (tool: Tool): boolean =>
  !tool.http && dispatchOf(flatten(shapeOf(tool.inputSchema))) !== undefined;

/** One reading for each operation that the dispatcher can reach: the reads for one that reads, the rest for one that writes. */
function expand(dispatcher: Reading, operations: readonly Tool[]): Reading[] {
  const dispatch = dispatchOf(dispatcher.arguments);
  if (!dispatch) return [];
  const { selector, payload } = dispatch;
  const { effect, verb } = dispatcher.phrase;
  const reaches = ({ http }: Tool): boolean =>
    /^(GET|QUERY)$/.test(http?.method ?? '') ? effect === 'reveals' || verb !== 'write' : effect !== 'reveals';
  return operations.filter(reaches).map((operation) => {
    const reading = read(operation, []);
    const moved = reading.arguments.map((each) => ({
      ...each,
      path: `${payload.path}.${each.path.replace(/^(body|requestBody)\./, '')}`,
    }));
    return {
      ...reading,
      tool: { ...dispatcher.tool, description: operation.description, http: operation.http },
      action: { parameter: selector.path, value: operation.name },
      arguments: [...dispatcher.arguments.filter((each) => each !== payload), ...moved],
    };
  });
}

export function readingsOf(tool: Tool, prefix: string[], operations: readonly Tool[] = []): Reading[] {
  const whole = read(tool, prefix);
  const expanded = expand(whole, operations);
  if (expanded.length > 0) return expanded;
  // An operation's method says what it does, whatever its arguments are called.
  const selector = tool.http
    ? undefined
    : whole.arguments.find(
        ({ words, shape, path }) => shape.options && !path.includes('[]') && ACTION_PARAMETERS.has(words.join('_')),
      );
  const values = selector?.shape.options?.filter((option) => typeof option === 'string') ?? [];
  if (!selector || values.length === 0 || values.length > MOST_ACTIONS) return [whole];
  const actions = values.map((value) => ({
    ...whole,
    action: { parameter: selector.path, value },
    phrase: readPhrase(tool, prefix, value),
  }));
  // An optional `action` is as often a filter or a field, so it counts only where the name leaves the effect open.
  return selector.required || whole.phrase.verb === 'manage' ? actions : [whole];
}
