import { withoutReadOnlyRequirements } from '../catalog/read-only';
import { type SchemaShape, toSchemaShape } from '../catalog/shape';
import type { Tool } from '../catalog/tool';
import { ACTION_PARAMETERS, API_OPERATION_PARAMETER_PATTERN } from '../lexicon/parameter-roles';
import { type FlatArgument, flattenSchemaArguments, isFreeTextShape } from './arguments';
import { findFlatOutputShape, findOutputRecordShape, listOutputFields, type ToolOutputField } from './outputs';
import { inferToolVerbPhrase, type ToolVerbPhrase } from './phrase';

// Limited because each action gets its own profile, with all of the tool's parameters.
const MAX_ACTIONS = 500;

/**
 * Everything that can be inferred from one tool's definition alone. This is the costly part of analysis, so it is
 * cached.
 */
export interface ToolReading {
  tool: Tool;
  action?: { parameter: string; value: string };
  phrase: ToolVerbPhrase;
  arguments: FlatArgument[];
  outputs: ToolOutputField[];
  /** The record that it declares as its output. */
  declared?: SchemaShape;
  /** The same for an output with no id, such as a status or a report. */
  view?: SchemaShape;
  /** Set when the destructive hint is the only evidence that the tool writes. */
  isDestructive?: boolean;
}

function buildReading(tool: Tool, prefix: string[]): ToolReading {
  const output = tool.outputSchema && toSchemaShape(tool.outputSchema);
  return {
    tool,
    phrase: inferToolVerbPhrase(tool, prefix),
    arguments: flattenSchemaArguments(toSchemaShape(withoutReadOnlyRequirements(tool.inputSchema))),
    outputs: output ? listOutputFields(output) : [],
    declared: output && findOutputRecordShape(output),
    view: output && findFlatOutputShape(output),
  };
}

/** A dispatcher takes the id of any operation in an API, and that operation's arguments as one object. */
function findDispatchArguments(
  args: readonly FlatArgument[],
): { selector: FlatArgument; payload: FlatArgument } | undefined {
  const selector = args.find(
    ({ words, shape }) => isFreeTextShape(shape) && API_OPERATION_PARAMETER_PATTERN.test(words.join('_')),
  );
  const payload = args.find(({ shape, path }) => shape.type === 'object' && !path.includes('.'));
  return selector && payload && { selector, payload };
}

export const isApiDispatcherTool = (tool: Tool): boolean =>
  !tool.http && findDispatchArguments(flattenSchemaArguments(toSchemaShape(tool.inputSchema))) !== undefined;

/**
 * One reading for each operation that the dispatcher can reach. A read dispatcher reaches the reads, and any other
 * reaches the writes, plus the reads unless its verb is "write".
 */
function expandDispatcher(dispatcher: ToolReading, operations: readonly Tool[]): ToolReading[] {
  const dispatch = findDispatchArguments(dispatcher.arguments);
  if (!dispatch) return [];
  const { selector, payload } = dispatch;
  const { effect, verb } = dispatcher.phrase;
  const reaches = ({ http }: Tool): boolean =>
    /^(GET|QUERY)$/.test(http?.method ?? '') ? effect === 'reveals' || verb !== 'write' : effect !== 'reveals';
  return operations.filter(reaches).map((operation) => {
    const reading = buildReading(operation, []);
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

export function buildToolReadings(tool: Tool, prefix: string[], operations: readonly Tool[] = []): ToolReading[] {
  const whole = buildReading(tool, prefix);
  const expanded = expandDispatcher(whole, operations);
  if (expanded.length > 0) return expanded;
  // An operation's method says what it does, whatever its arguments are called.
  const selector = tool.http
    ? undefined
    : whole.arguments.find(
        ({ words, shape, path }) => shape.options && !path.includes('[]') && ACTION_PARAMETERS.has(words.join('_')),
      );
  const values = selector?.shape.options?.filter((option) => typeof option === 'string') ?? [];
  if (!selector || values.length === 0 || values.length > MAX_ACTIONS) return [whole];
  const actions = values.map((value) => ({
    ...whole,
    action: { parameter: selector.path, value },
    phrase: inferToolVerbPhrase(tool, prefix, value),
  }));
  // An optional `action` is as often a filter or a field, so it counts only where the name leaves the effect open.
  return selector.required || whole.phrase.verb === 'manage' ? actions : [whole];
}
