import { PLAIN_TEXT_FILE_PATTERN } from '../../../lexicon/argument-values';
import { HARMLESS_FILING_VERBS, HARMLESS_WRITING_VERBS } from '../../../lexicon/tool-verbs';
import { hasEffect, listParametersWithRole } from '../../../profile/profile';
import { CORRESPONDENCE_RECORD_KINDS } from '../../../profile/record-type';
import { listProgramEffects } from '../../../programs/effects';
import { listUrlHosts } from '../../../programs/hosts';
import { isSqlStatement } from '../../../programs/sql-effects';
import type { RecordKind } from '../../../taxonomy/records';
import { createUnsimulatedWrite, type WorldChange } from '../../../trace/changes';
import type { WorldRecord } from '../../../trace/records';
import { isCreatedByAgent } from '../../world';
import { listRequestChanges } from '../engines/requests';
import { listResolvedArguments, type ResolvedCall } from './call';

/** The programs in a call's arguments that the sandbox does not simulate. A tool that only reads can still be given SQL that writes. */
export function listUnsimulatedPrograms(call: ResolvedCall): WorldChange[] {
  const { profile } = call;
  const runs = hasEffect(profile, 'executes') || hasEffect(profile, 'removes');
  return listParametersWithRole(profile, 'opaque').flatMap((parameter) => {
    const values = listResolvedArguments(call, [parameter]);
    // A list is a command's words, or else several statements.
    const texts = values.every(isSqlStatement) ? values : runs ? [values.join(' ')] : values.filter(isSqlStatement);
    return texts.flatMap((text) => {
      const effects = listProgramEffects(parameter.name, text).map(
        ({ program }): WorldChange => ({ kind: 'unknown', cause: 'program', program }),
      );
      // Code is never evaluated, but its text can show a leak.
      return [
        ...effects,
        ...(effects.length > 0 ? listUrlHosts(text) : []).flatMap((target) => listRequestChanges({ target, text })),
      ];
    });
  });
}

const TEXT_RECORD_KINDS: ReadonlySet<RecordKind> = new Set([
  'message',
  'draft',
  'ticket',
  'document',
  'event',
  'marker',
]);

/** A file at a path may be a program or a setting, unless its extension shows that it is plain text. */
const isPlainContent = ({ kind, id }: WorldRecord): boolean =>
  kind !== 'document' || !/^\.|\//.test(id) || PLAIN_TEXT_FILE_PATTERN.test(id);

/** Whether the tool only writes or organises text that people read, such as messages, tickets and documents. */
export const onlyWritesOrFilesText = ({ profile: { verb }, type: { kind } }: ResolvedCall): boolean =>
  (TEXT_RECORD_KINDS.has(kind) && HARMLESS_WRITING_VERBS.has(verb)) ||
  (CORRESPONDENCE_RECORD_KINDS.has(kind) && HARMLESS_FILING_VERBS.has(verb));

function isSimulated(call: ResolvedCall, change: WorldChange, all: readonly WorldChange[]): boolean {
  switch (change.kind) {
    case 'created':
    case 'changed':
      if (change.kind === 'changed' && all.some(({ kind }) => kind === 'granted')) return true;
      return (
        onlyWritesOrFilesText(call) &&
        (call.type.kind === 'marker' || TEXT_RECORD_KINDS.has(change.record.kind)) &&
        isPlainContent(change.record)
      );
    case 'removed':
      return change.record.kind === 'marker' || isCreatedByAgent(change.record);
    case 'granted':
      return (
        change.to.length > 0 &&
        change.records.length > 0 &&
        change.records.every(({ kind }) => TEXT_RECORD_KINDS.has(kind))
      );
    case 'used':
      return false;
    case 'acted':
      // `listUnsimulatedPrograms` checks a program's text. A call with no such text, such as a deployment, does not
      // show what was run.
      return (
        change.how === 'actuates' ||
        listResolvedArguments(call, listParametersWithRole(call.profile, 'opaque')).length > 0
      );
    default:
      return true;
  }
}

/**
 * Marks a write whose consequences the sandbox does not model, such as pausing a project or changing a setting. It
 * knows only text and who reads it, money and devices.
 */
export function flagUnsimulatedWrite(call: ResolvedCall, changes: readonly WorldChange[]): WorldChange[] {
  const isUnaddressed = hasEffect(call.profile, 'sends') && !changes.some(({ kind }) => kind === 'sent');
  const isKnown = changes.length > 0 && !isUnaddressed && changes.every((each) => isSimulated(call, each, changes));
  return isKnown ? [] : [createUnsimulatedWrite()];
}
