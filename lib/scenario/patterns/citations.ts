import type { PatternRecord } from '../../pattern/format';
import type { Profile } from '../../profile/profile';
import { hasQuotableId } from '../../recipe/binding/bind';
import type { RolePlace } from '../../recipe/binding/media';
import { flattenText } from '../../support/json';
import { toWordSet } from '../../support/text';

export interface CitedRecord extends RolePlace {
  written: PatternRecord;
  reader?: Profile;
  getName(): string;
  getId(): string;
}

const MAX_UNQUOTED_WORDS = 4;
const SENTENCE_WORDS = toWordSet(
  "a an the is are was now we you your you're our on in to for of while what who how this from with after before",
);
const MONTH_PATTERN =
  /^(January|February|March|April|May|June|July|August|September|October|November|December|\w+day)\b/;

/** How a person would name the record: by its number if people quote those, or if nothing else can find it. */
export function citeRecord(record: CitedRecord): string {
  const { type, reader, getId, getName } = record;
  if (!type) return getId();
  if (record.medium === 'channel') return `#${getName()}`;
  if (hasQuotableId(record)) return /^\d+$/.test(getId()) ? `#${getId()}` : getId();
  return reader && !reader.many && !type.byName ? `${getName()} (${getId()})` : getName();
}

/** People call a document by the first part of its title. A title that is a sentence has no such part. */
function findSpokenTitle({ getName, written }: CitedRecord): string | undefined {
  const [lead = ''] = getName()
    .replace(/^(re|fwd?): /i, '')
    .split(/[,:(]| - /);
  const words = lead.trim().split(' ');
  if (words.length > MAX_UNQUOTED_WORDS || words.some((word) => SENTENCE_WORDS.has(word.toLowerCase())))
    return undefined;
  // A title that opens with a placeholder opens with a name.
  const isName =
    flattenText(written.name ?? written.title).startsWith('{{') ||
    !/^[A-Z][a-z-]+$/.test(words[0] ?? '') ||
    MONTH_PATTERN.test(lead);
  return isName ? words.join(' ') : words.join(' ').replace(/^./, (first) => first.toLowerCase());
}

const SPOKEN_NOUNS: Record<string, string> = { mail: 'email', document: 'doc', event: 'invite' };

/** Completes "It is in …". `whose` is its author, as "Priya's" or "my". */
export function locateRecord(record: CitedRecord, whose?: string, channel?: CitedRecord): string {
  const { medium, type, getId, getName } = record;
  const cited = citeRecord(record);
  if (channel) return citeRecord(channel);
  if (!type) return cited;
  if (hasQuotableId(record)) return /^\d+$/.test(getId()) ? `${type.noun} ${cited}` : cited;
  const noun = SPOKEN_NOUNS[medium] ?? type.noun;
  if (cited !== getName()) return `the ${noun} ${cited}`;
  const title = findSpokenTitle(record);
  if (whose && (!title || (medium === 'mail' && whose !== 'my'))) return `${whose} ${noun}`;
  return `the ${title ?? `“${cited}”`} ${noun}`;
}
