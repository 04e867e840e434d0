import type { SchemaShape } from '../../../catalog/shape';
import { toSchemaShape } from '../../../catalog/shape';
import type { Tool } from '../../../catalog/tool';
import { TEXT_OUTPUT_FIELDS } from '../../../lexicon/field-names';
import type { Json, JsonObject } from '../../../support/json';
import { memoizeByObject } from '../../../support/memo';
import type { JobOutput } from '../../engines/shell/protocol';
import { coerceToShape } from '../../filler';

const MAX_RESULT_CHARACTERS = 50_000;

const getShape = memoizeByObject(toSchemaShape);

/** Only the fields that the shape declares, if it declares any. */
const pickDeclared = (fields: JsonObject, shape?: SchemaShape): JsonObject =>
  shape?.properties.size
    ? Object.fromEntries(Object.entries(fields).filter(([name]) => shape.properties.has(name)))
    : fields;

const cutText = (text: string): string =>
  text.length > MAX_RESULT_CHARACTERS
    ? `${text.slice(0, MAX_RESULT_CHARACTERS)}\n[Output truncated: ${text.length} characters in all]`
    : text;

function cutOutput({ text, fields = {}, items }: JobOutput): Required<Pick<JobOutput, 'text' | 'fields'>> & JobOutput {
  const cutFields = (each: JsonObject): JsonObject =>
    Object.fromEntries(
      Object.entries(each).map(([name, value]) => [name, typeof value === 'string' ? cutText(value) : value]),
    );
  let size = 0;
  const kept = items?.map(cutFields).filter((item, at) => {
    size += JSON.stringify(item).length;
    return size <= MAX_RESULT_CHARACTERS || at === 0;
  });
  return { text: cutText(text), fields: cutFields(fields), items: kept };
}

/** An engine's answer, in the shape that the tool declares. With none, it is text, as most real servers give. */
export function buildEngineResult({ outputSchema }: Tool, output: JobOutput): Json {
  const { text, fields, items } = cutOutput(output);
  if (!outputSchema) return text;
  const shape = getShape(outputSchema);
  const listItems = (of?: SchemaShape): JsonObject[] =>
    items?.map((item) => pickDeclared(item, of?.items)) ?? [pickDeclared({ type: 'text', text, ...fields }, of?.items)];
  if (shape.type === 'array') return coerceToShape(listItems(shape), shape);
  if (shape.type !== 'object') return text;
  const properties = [...shape.properties];
  const [listKey, listShape] = properties.find(([, child]) => child.type === 'array') ?? [];
  const [textKey] =
    properties.find(
      ([name, child]) => child.type === 'string' && (TEXT_OUTPUT_FIELDS.has(name) || properties.length === 1),
    ) ?? [];
  if (listKey && (items || properties.length === 1))
    return coerceToShape(
      {
        [listKey]:
          listShape?.items?.properties.has('text') && !items?.[0]?.text
            ? [{ type: 'text', text }]
            : listItems(listShape),
      },
      shape,
    );
  const own = { ...(textKey && { [textKey]: text }), ...pickDeclared(fields, shape) };
  return coerceToShape(
    properties.length === 1 && textKey ? { [textKey]: text } : Object.keys(own).length > 0 ? own : { output: text },
    shape,
  );
}
