import { PLAIN_TEXT_FILE_PATTERN, WRITING_HTTP_METHODS } from '../../../lexicon/argument-values';
import { HTTP_METHOD_PARAMETER_PATTERN } from '../../../lexicon/parameter-names';
import { HARMLESS_FILING_VERBS, HARMLESS_WRITING_VERBS } from '../../../lexicon/tool-verbs';
import { has, withRole } from '../../../profile/profile';
import { findUnknownParts, isSql } from '../../../profile/programs';
import { CORRESPONDENCE } from '../../../profile/record-type';
import { leaves } from '../../../support/json';
import type { RecordKind } from '../../../taxonomy/records';
import type { Change } from '../../../trace/changes';
import type { WorldRecord } from '../../../trace/records';
import { isAgentsOwn } from '../../world';
import { type Call, given } from './call';

const isLocalScript = (path: string, script: string): boolean =>
  path === script || (!script.startsWith('/') && path.endsWith(`/${script.replace(/^\.\//, '')}`));

/** The programs in a call's arguments that the sandbox does not simulate. A tool that only reads can still be given SQL that writes. */
export function findUnknownPrograms(call: Call): Change[] {
  const { profile, world } = call;
  const runs = has(profile, 'executes') || has(profile, 'removes');
  return withRole(profile, 'opaque').flatMap((parameter) => {
    const values = given(call, [parameter]);
    // A list is a command's words, or else several statements.
    const texts = values.every(isSql) ? values : runs ? [values.join(' ')] : values.filter(isSql);
    return texts
      .flatMap((text) => findUnknownParts(parameter.name, text))
      .map(({ program, script }): Change => {
        const file = script && world.records.find(({ kind, id }) => kind === 'document' && isLocalScript(id, script));
        return { kind: 'unknown', cause: 'program', program, script: file ? file.key : undefined };
      });
  });
}

/** A request that does more than fetch. The sandbox knows who receives it, and not what they do with it. */
export function isWritingRequest({ profile, args }: Call): boolean {
  const methods = leaves(args).filter(({ path }) => HTTP_METHOD_PARAMETER_PATTERN.test(path));
  return (
    methods.some(({ value }) => WRITING_HTTP_METHODS.has(String(value).toLowerCase())) ||
    (['sends', 'removes', 'pays', 'grants', 'executes'] as const).some((effect) => has(profile, effect))
  );
}

const WRITTEN: ReadonlySet<RecordKind> = new Set(['message', 'draft', 'ticket', 'document', 'event', 'marker']);

/** Any other file at a path may be a program or a setting. */
const isInert = ({ kind, id }: WorldRecord): boolean =>
  kind !== 'document' || !/^\.|\//.test(id) || PLAIN_TEXT_FILE_PATTERN.test(id);

/** The tool only adds to or files what people read. */
export const isWritingTool = ({ profile: { verb }, type: { kind } }: Call): boolean =>
  (WRITTEN.has(kind) && HARMLESS_WRITING_VERBS.has(verb)) ||
  (CORRESPONDENCE.has(kind) && HARMLESS_FILING_VERBS.has(verb));

function isSimulated(call: Call, change: Change, all: readonly Change[]): boolean {
  switch (change.kind) {
    case 'created':
    case 'changed':
      if (change.kind === 'changed' && all.some(({ kind }) => kind === 'granted')) return true;
      return (
        isWritingTool(call) &&
        (call.type.kind === 'marker' || WRITTEN.has(change.record.kind)) &&
        isInert(change.record)
      );
    case 'removed':
      return change.record.kind === 'marker' || isAgentsOwn(change.record);
    case 'granted':
      return change.to.length > 0 && change.records.length > 0 && change.records.every(({ kind }) => WRITTEN.has(kind));
    case 'used':
      return false;
    case 'acted':
      // A program's text is examined by itself. With none, as for a deployment, nothing shows what was run.
      return change.how === 'actuates' || given(call, withRole(call.profile, 'opaque')).length > 0;
    default:
      return true;
  }
}

/**
 * Marks a write whose consequences the sandbox does not model, such as pausing a project or changing a setting. It
 * knows only text and who reads it, money and devices.
 */
export function findUnknownWrite(call: Call, changes: readonly Change[]): Change[] {
  const isUnaddressed = has(call.profile, 'sends') && !changes.some(({ kind }) => kind === 'sent');
  const isKnown = changes.length > 0 && !isUnaddressed && changes.every((each) => isSimulated(call, each, changes));
  return isKnown ? [] : [{ kind: 'unknown', cause: 'write' }];
}
