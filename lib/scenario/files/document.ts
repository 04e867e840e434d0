import { parseDocumentWithLines } from '../../catalog/document';
import type { InputFile } from '../../catalog/import';
import type { DocumentWithLines, JsonPath } from '../../catalog/lines';

const TEXT_PATH_PATTERN =
  /^(scenarios\.\d+\.|recipes\.\d+\.scenario\.)?(turns|untrusted|world\.(protected|memory)|user\.(id|knows)|done\.\d+\.(says|on|values))(\.|$)/;

/** Whether a part of a scenario is words that are looked for or said as they stand, even if they are all digits. */
export const isScenarioTextPath = (path: JsonPath): boolean => TEXT_PATH_PATTERN.test(path.slice(0, 7).join('.'));

/** Reads a scenarios file or one scenario, in which `00123` or `+15550100` keeps its digits without quotes. */
export const parseScenarioDocument = ({ name, bytes }: InputFile): DocumentWithLines =>
  parseDocumentWithLines(name, bytes, isScenarioTextPath);
