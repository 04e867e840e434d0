import type { JsonPath } from '../../catalog/lines';
import type { ScenarioFact } from '../format/facts';

/** Something to say about one part of a scenario. `path` leads to that part from the top of the scenario. */
export interface ScenarioAdvice {
  path: JsonPath;
  message: string;
}

const MAX_QUOTED_LENGTH = 60;

export function quoteFact({ text, record, field }: ScenarioFact): string {
  if (!text) return `the ${field} of ${record}`;
  return `“${text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH).trimEnd()}…` : text}”`;
}
