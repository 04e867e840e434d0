// Writes what `findPrebuilt` reads, into the folder that it is given.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listBuiltinServices } from '../lib/catalog/builtin/builtin';
import { readBuiltinPatternSets } from '../lib/pattern/library';
import { analyseService } from '../lib/profile/analyse';
import { getPrebuiltAnalysisName, outlineService } from '../lib/profile/prebuilt-analysis';
import { toStoredAnalysis } from '../lib/profile/stored-analysis';
import { assertDefined } from '../lib/support/errors';

const folder = assertDefined(process.argv[2], 'the folder');
const write = (name: string, value: unknown): void =>
  writeFileSync(join(folder, `${name}.json`), JSON.stringify(value));

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
const services = listBuiltinServices();
write('services', services);
write('outlines', services.map(outlineService));
for (const service of services) write(getPrebuiltAnalysisName(service), toStoredAnalysis(analyseService(service)));
write('patterns', readBuiltinPatternSets());
