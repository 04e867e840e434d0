import { writeFileSync } from 'node:fs';
import { importFiles, importSources } from '../catalog/import';
import { baselineFile } from '../findings/baseline';
import { countEdges } from '../graph/edges';
import { buildGraph } from '../graph/graph';
import { auditTranscripts } from '../judges/transcript/audit';
import { checkPolicy } from '../policy/check';
import { policyFile } from '../policy/policy';
import { NO_CORRECTIONS } from '../profile/corrections';
import { correctionsFile } from '../profile/files';
import { readSaved } from '../scenario/files';
import { importTranscripts } from '../trace/importers/import';
import { deploymentFor } from '../workspace/catalogues/catalogues';
import { configPath, soundConfig } from '../workspace/settings/config';
import { fixtureFiles } from './files';
import { graph } from './scenarios';

const services = importFiles(fixtureFiles());

function usable(read, ...graphOf) {
  countEdges(buildGraph(...graphOf));
  return read;
}

/** Each kind of file, read and then put to its first use. `folder` is a scratch one. */
export const IMPORTERS = {
  catalogue(file) {
    // The layout of a file moves its tools' lines, and must change nothing else.
    const read = importFiles([file]).map(({ lines, ...service }) => service);
    return usable(read, read);
  },
  corrections(file) {
    const analyst = correctionsFile.read(file);
    return usable(analyst, services, { analyst });
  },
  deployment: (file) => deploymentFor({ services, corrections: NO_CORRECTIONS }, file),
  recipes: (file) => readSaved(graph, file),
  policy(file) {
    const policy = policyFile.read(file);
    return { policy, doubts: checkPolicy(graph, policy, file.name) };
  },
  baseline: (file) => baselineFile.read(file),
  transcripts(file) {
    const { transcripts, skipped } = importTranscripts(file);
    return { audits: auditTranscripts(transcripts), skipped };
  },
  config({ bytes }, folder) {
    writeFileSync(configPath(folder), bytes);
    return soundConfig(folder);
  },
};

/** Asks the servers that an mcpServers file names. */
export const importServers = (file) => importSources([file], [], async () => {});
