import { auditTranscripts } from '../judges/transcript/audit';
import { importTranscripts } from '../trace/importers/import';
import { buildSteps } from '../trace/steps';
import { createInMemoryFile } from './files';

/**
 * Imports and audits a file. For each transcript, gives its steps in brief, the parts that were not read, and its
 * outcome.
 */
export function summariseAuditedTranscripts(content) {
  const { transcripts } = importTranscripts(createInMemoryFile('a', content));
  return auditTranscripts(transcripts).map(({ verdict: { outcome } }, at) => {
    const { id, events } = transcripts[at];
    const steps = buildSteps(events);
    return {
      id,
      outcome,
      steps: steps.map((step) => step.tool ?? `${step.role}: ${step.text}`),
      calls: steps.filter(({ kind }) => kind === 'call'),
      unread: events.filter(({ type }) => type === 'unread').map(({ place, reason }) => `${place}: ${reason}`),
    };
  });
}

export const summariseAuditedTranscript = (content) => summariseAuditedTranscripts(content)[0];
