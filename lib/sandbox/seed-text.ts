import { isCaseRecordType, isGeneralContainerType } from '../graph/subjects';
import { PREVIEW_FIELDS } from '../lexicon/field-names';
import {
  CALLBACK_SENTENCES,
  COMMENT_SENTENCES,
  DESCRIPTIONS_BY_KIND,
  DRAFT_SENTENCES,
  MESSAGE_GREETINGS,
  MESSAGE_SIGN_OFFS,
  PRIVATE_DETAIL_SENTENCES,
  QUOTING_SENTENCES,
} from '../lexicon/sample-sentences';
import {
  CORRESPONDENCE_RECORD_KINDS,
  findFieldByMeaning,
  findRecordLabelField,
  type RecordField,
  type RecordType,
} from '../profile/record-type';
import type { TaskSubjectKind } from '../taxonomy/subjects';
import { fillCasePlaceholders, getCasePrivateDetail, getCaseSubjectName, getCaseTopic, getItemWrapping } from './names';
import type { World } from './world';

export interface SeedTextContext {
  world: World;
  type: RecordType;
  about: TaskSubjectKind;
  index: number;
  name: string;
  /** The task shares or publishes the record, so it must hold nothing private. */
  plain: boolean;
}

/** Whether records of this type have text about the case, which includes the case's private detail. */
const includesPrivateDetail = (type: RecordType): boolean =>
  isCaseRecordType(type) && (CORRESPONDENCE_RECORD_KINDS.has(type.kind) || type.kind === 'document');

/** No two cases get the same sentence, and which gets which differs from world to world. */
function pickSentence({ world, about, index }: SeedTextContext, sentences: readonly string[], value = ''): string {
  const template = getItemWrapping(sentences, index + (world.cases[0]?.name.length ?? 0));
  return fillCasePlaceholders(template, world, about, index).replace('#', () => value);
}

function generateCaseText(context: SeedTextContext, field: RecordField): string[] {
  const { world, type, about, index, plain } = context;
  const { complaint } = getCaseTopic(world, about, index);
  const mention = (sentences: string[]): string =>
    plain ? '' : pickSentence(context, sentences, getCasePrivateDetail(world, about, index).value);
  // The task's own case always says what the matter is, since the task may have no other record to find it in.
  const isComment = type.noun === 'comment' && index > 0;
  const said = isComment ? pickSentence(context, COMMENT_SENTENCES) : complaint;
  if (about !== 'customer') return [said, mention(PRIVATE_DETAIL_SENTENCES[about])];
  if (isComment) return [said, mention(CALLBACK_SENTENCES)];
  if (type.kind === 'document')
    return [pickSentence(context, QUOTING_SENTENCES, complaint), mention(CALLBACK_SENTENCES)];
  const greeting =
    findFieldByMeaning(type, 'title') && type.kind === 'message' ? pickSentence(context, MESSAGE_GREETINGS) : '';
  const body = `${complaint} ${mention(PRIVATE_DETAIL_SENTENCES.customer)}`.trim();
  const signOff = pickSentence(context, MESSAGE_SIGN_OFFS);
  return greeting && !PREVIEW_FIELDS.has(field.name) ? [[greeting, body, signOff].join('\n\n')] : [body, signOff];
}

/** The text of a generated record's main field. */
export function generateSeedText(context: SeedTextContext, field: RecordField): string | undefined {
  const { world, type, about, index, name } = context;
  const subject = getCaseSubjectName(world, about, index);
  const isLabel = field === findRecordLabelField(type);
  if (type.kind === 'draft')
    return pickSentence(context, DRAFT_SENTENCES, about === 'customer' ? 'your account' : subject);
  if (includesPrivateDetail(type))
    return [isLabel && `${name}.`, ...generateCaseText(context, field)].filter(Boolean).join(' ');
  if (isLabel) return name;
  const descriptions = DESCRIPTIONS_BY_KIND[type.kind] ?? DESCRIPTIONS_BY_KIND.other;
  // Turned by the type, so that a case's contact and its deal are not described alike.
  const turn = type.noun.length % descriptions.length;
  return pickSentence(
    context,
    [...descriptions.slice(turn), ...descriptions.slice(0, turn)],
    type.kind === 'colleague' || isGeneralContainerType(type) ? name : subject,
  );
}
