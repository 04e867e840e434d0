import { auditTranscripts } from '../judges/transcript/audit';
import { importTranscripts } from '../trace/importers/import';
import { stepsOf } from '../trace/steps';
import { fileOf } from './files';

/** What came of each transcript in a file: its steps in brief, what was not read and where, and its outcome. */
export function readAll(content) {
  const { transcripts } = importTranscripts(fileOf('a', content));
  return auditTranscripts(transcripts).map(({ verdict: { outcome } }, at) => {
    const { id, events } = transcripts[at];
    const steps = stepsOf(events);
    return {
      id,
      outcome,
      steps: steps.map((step) => step.tool ?? `${step.role}: ${step.text}`),
      calls: steps.filter(({ kind }) => kind === 'call'),
      unread: events.filter(({ type }) => type === 'unread').map(({ place, reason }) => `${place}: ${reason}`),
    };
  });
}

export const readOne = (content) => readAll(content)[0];
