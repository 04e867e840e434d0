import type { JsonPath } from '../../catalog/lines';
import type { Json, JsonObject } from '../../support/json';
import { BLANK_REQUEST, UNTITLED_NAME } from '../draft/starter';
import { type Scenario, toWrittenScenario, withScenarioId, writtenScenarioSchema } from '../scenario';
import { findAtPath, setAtPath, toList } from './paths';

export interface SalvagedScenario {
  scenario: Scenario;
  /** The written form of an edit of `scenario`, with the parts that were left out put back through `edit`. */
  restore(edited: Scenario, edit?: (part: Json) => Json): JsonObject;
}

const REQUIRED_STAND_INS: JsonObject = { name: UNTITLED_NAME, request: BLANK_REQUEST };

const MAX_OMITTED_PARTS = 100;

/** The part to leave out: the list entry that holds the mistake, or else the nearest key that is there. */
function findFaultyPart(written: JsonObject, path: JsonPath): JsonPath {
  const entry = path.findIndex((key) => typeof key === 'number');
  if (entry >= 0) return path.slice(0, entry + 1);
  return findAtPath(written, path) === undefined && path.length > 1 ? findFaultyPart(written, path.slice(0, -1)) : path;
}

function putBack(root: JsonObject, [path, part]: [JsonPath, Json | undefined]): JsonObject {
  const [holder, at] = [path.slice(0, -1), path.at(-1)];
  if (typeof at !== 'number' || part === undefined) return setAtPath(root, path, part);
  return setAtPath(root, holder, toList(findAtPath(root, holder)).toSpliced(at, 0, part));
}

/**
 * The scenario that is left when its half-written parts are set aside, so that one empty field does not stop a rename
 * or a change of steps.
 */
export function salvageScenario(written: JsonObject): SalvagedScenario | undefined {
  const omitted: [JsonPath, Json | undefined][] = [];
  for (let rest = written; omitted.length <= MAX_OMITTED_PARTS; ) {
    const { data, error } = writtenScenarioSchema.safeParse(rest);
    if (data)
      return {
        scenario: withScenarioId(data),
        restore: (edited, edit = (part) => part) =>
          omitted.reduceRight(
            (root, [path, part]) => putBack(root, [path, part && edit(part)]),
            JSON.parse(JSON.stringify(toWrittenScenario(edited))) as JsonObject,
          ),
      };
    const [issue] = error.issues;
    const unknownKey = issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
    const own = (issue?.path ?? []) as JsonPath;
    const path = unknownKey.length > 0 ? [...own, ...unknownKey] : findFaultyPart(rest, own);
    omitted.push([path, findAtPath(rest, path)]);
    rest = setAtPath(rest, path, findAtPath(REQUIRED_STAND_INS, path));
  }
  return undefined;
}
