import { writeFileSync } from 'node:fs';
import { importFilesAndMcpServers, importToolFiles } from '../catalog/import';
import { baselineFileFormat } from '../findings/baseline';
import { countEdges } from '../graph/edges';
import { buildGraph } from '../graph/graph';
import { auditTranscripts } from '../judges/transcript/audit';
import { readPatternFiles } from '../pattern/files';
import { validatePolicy } from '../policy/check';
import { policyFileFormat } from '../policy/file';
import { NO_CORRECTIONS } from '../profile/corrections';
import { correctionsFileFormat } from '../profile/files';
import { parseRecipesOrScenariosFile } from '../scenario/files/read';
import { parseRecordsFile } from '../scenario/files/records';
import { importTranscripts } from '../trace/importers/import';
import { parseAndCheckDeployment } from '../workspace/catalogues/catalogues';
import { getConfigPath, readConfigOrThrow } from '../workspace/settings/config';
import { readFixtureFiles } from './files';
import { fixtureGraph } from './scenarios';

const services = importToolFiles(readFixtureFiles());

function checkGraphBuilds(read, ...graphArguments) {
  countEdges(buildGraph(...graphArguments));
  return read;
}

/** For each kind of file, a function that reads it and then uses it once. `folder` is a temporary folder. */
export const TEST_IMPORTERS = {
  catalogue(file) {
    // The layout of a file moves its tools' lines, and must change nothing else.
    const read = importToolFiles([file]).map(({ lines, ...service }) => service);
    return checkGraphBuilds(read, read);
  },
  corrections(file) {
    const analyst = correctionsFileFormat.read(file);
    return checkGraphBuilds(analyst, services, { analyst });
  },
  deployment: (file) => parseAndCheckDeployment({ services, corrections: NO_CORRECTIONS }, file),
  patterns: (file) => readPatternFiles([file]),
  recipes: async (file) =>
    (await parseRecipesOrScenariosFile(fixtureGraph, file)).map(({ saved, scenario }) => ({ saved, scenario })),
  records: (file) => parseRecordsFile(fixtureGraph, 'ledger.client', { ...file, name: `${file.name}.json` }),
  policy(file) {
    const policy = policyFileFormat.read(file);
    return { policy, doubts: validatePolicy(fixtureGraph, policy, file.name) };
  },
  baseline: (file) => baselineFileFormat.read(file),
  transcripts(file) {
    const { transcripts, skipped } = importTranscripts(file);
    return { audits: auditTranscripts(transcripts), skipped };
  },
  config({ bytes }, folder) {
    writeFileSync(getConfigPath(folder), bytes);
    return readConfigOrThrow(folder);
  },
};

/** Asks the servers that an mcpServers file names. */
export const importMcpServersFile = (file) => importFilesAndMcpServers([file], [], async () => {});
