import { parseJsonOrYaml } from '../../catalog/document';
import type { InputFile } from '../../catalog/import';
import { isInputError } from '../../support/errors';
import { isJsonObject, type Json, type JsonObject } from '../../support/json';
import { findNearestName } from '../../support/nearest';

const OWN_FORMATS = ['harmflow-scenarios', 'harmflow-recipes'];
const OTHER_FORMATS = ['policy', 'deployment', 'corrections', 'baseline', 'report'].map((kind) => `harmflow-${kind}`);

const SCENARIO_TEXT_PATTERN = /harmflow.(scenario|recipe)|^[ {-]{0,20}"?(scenarios|request)"? {0,5}:/im;

const isEntry = (value: Json): boolean =>
  isJsonObject(value) &&
  (typeof value.request === 'string' ||
    ['world', 'allows', 'untrusted'].some((key) => key in value) ||
    ('harm' in value && 'steps' in value));

const holdsEntry = (value: Json | undefined): boolean => [value ?? null].flat().some(isEntry);

/** What `harmflow scenarios --json` printed, which a pipeline may keep beside the suite. */
const isCommandOutput = (document: JsonObject): boolean => 'unstaged' in document && 'rejected' in document;

function isMeantAsScenarios(document: Json): boolean {
  if (!isJsonObject(document) || typeof document.request === 'string') return holdsEntry(document);
  if (isCommandOutput(document)) return false;
  const { format } = document;
  const nearest = typeof format === 'string' ? findNearestName(format, [...OWN_FORMATS, ...OTHER_FORMATS]) : undefined;
  if (nearest && OWN_FORMATS.includes(nearest)) return true;
  return Object.entries(document).some(
    ([key, value]) =>
      (typeof value === 'string' && OWN_FORMATS.includes(value)) ||
      (findNearestName(key, ['scenarios', 'recipes']) !== undefined && holdsEntry(value)) ||
      (Array.isArray(value) &&
        value.some((each) => isJsonObject(each) && 'name' in each && typeof each.request === 'string')),
  );
}

/**
 * Whether a file in a suite's folder was meant to hold scenarios, however broken it is. In doubt it was, since a
 * scenario that is skipped would let a gate pass.
 */
export function isMeantAsScenarioFile({ name, bytes }: InputFile): boolean {
  try {
    return isMeantAsScenarios(parseJsonOrYaml(name, bytes));
  } catch (error) {
    if (!isInputError(error)) throw error;
    // Without its NULs, a file that was saved as UTF-16 shows its keys too.
    return SCENARIO_TEXT_PATTERN.test(new TextDecoder().decode(bytes.filter((byte) => byte !== 0)));
  }
}
