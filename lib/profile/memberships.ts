import { uniq } from 'es-toolkit';
import { MEMBERSHIP_NAME_PATTERN } from '../lexicon/lookups';
import { groupBy } from '../support/lists';
import { splitIntoWords } from '../support/text';
import { toRecordNoun } from './nouns';
import type { ToolReading } from './reading';

/** Returns a function that lists what a record holds: `remove_song_from_queue` shows that a queue holds songs. */
export function createMemberLookup(readings: readonly ToolReading[]): (holder: string) => string[] {
  const pairs = readings.flatMap(({ tool }) => {
    const [, member, holder] = splitIntoWords(tool.name).join(' ').match(MEMBERSHIP_NAME_PATTERN) ?? [];
    return member && holder ? { member: toRecordNoun(member.split(' ')), holder: toRecordNoun(holder.split(' ')) } : [];
  });
  const members = new Map(
    [...groupBy(pairs, ({ holder }) => holder)].map(([holder, group]) => [
      holder,
      uniq(group.map(({ member }) => member)),
    ]),
  );
  return (holder) => members.get(holder) ?? [];
}
