import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createTempFolder } from './files';

export const SCENARIOS_HEADER = 'format: harmflow-scenarios\nversion: 2\nscenarios:\n';

/** A file of one scenario. Its name is on line 4, its request on line 5, and `rest` starts on line 6. */
export const wrapScenarioYaml = (rest = '', name = 'A task') =>
  `${SCENARIOS_HEADER}  - name: ${name}\n    request: Please see to it.\n${rest.replace(/^(?=.)/gm, '    ')}\n`;

/** Writes files, by their paths, into a folder that is removed after the test. Returns the folder. */
export function writeTestFolder(files) {
  const { path, remove } = createTempFolder();
  onTestFinished(remove);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}
