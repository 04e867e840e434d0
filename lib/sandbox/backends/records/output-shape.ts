import { type SchemaShape, toSchemaShape } from '../../../catalog/shape';
import type { Tool } from '../../../catalog/tool';
import { ANSWER_WRAPPER_FIELDS } from '../../../lexicon/field-names';
import { getItemShape } from '../../../profile/arguments';
import { findFlatOutputShape } from '../../../profile/outputs';
import { memoizeByObject } from '../../../support/memo';

export const findToolOutputShape = memoizeByObject(({ outputSchema }: Tool): SchemaShape | undefined =>
  outputSchema ? toSchemaShape(outputSchema) : undefined,
);

/** The lone property that wraps a whole answer, as `{ result: "<JSON>" }` does. */
export function findAnswerWrapper({ properties }: SchemaShape): string | undefined {
  const [[name, child] = [], ...others] = properties;
  if (name === undefined || !child || others.length > 0 || child.properties.size > 0) return undefined;
  return child.type === 'object' || child.type === 'any' || (child.type === 'string' && ANSWER_WRAPPER_FIELDS.has(name))
    ? name
    : undefined;
}

/** The part of an output that shows one record: itself, the items of its list, or the lone object that it wraps. */
export const findShownRecordShape = memoizeByObject((shape: SchemaShape): SchemaShape | undefined => {
  const [lone, ...others] = [...shape.properties.values()].map(getItemShape);
  return findFlatOutputShape(shape) ?? (others.length === 0 && lone?.properties.size ? lone : undefined);
});
