import { RECORD_VIEW_WORDS } from '../lexicon/lookups';
import { RECORD_NOUN_SYNONYMS } from '../lexicon/record-nouns';
import { listDescribedObjects } from './described-results';
import { classifyRecordNoun, getHeadNoun, listNounSuffixes } from './nouns';
import type { ResolvedToolReading } from './resolve-reading';

/**
 * What other tools may call a tool's record, the likeliest first. It matters where none takes an id under the noun in
 * the tool's own name: `create_repository` may "create a project", whose `project_id` the others take.
 */
export function listOtherNouns({ noun, tool, action, phrase }: ResolvedToolReading): string[] {
  const head = getHeadNoun(noun);
  const isView = phrase.effect === 'reveals' && noun !== head && RECORD_VIEW_WORDS.has(head);
  return [
    ...(action ? [] : listDescribedObjects(tool.description, phrase.effect)),
    ...(isView ? listNounSuffixes(noun.slice(0, -head.length - 1)) : []),
    ...(RECORD_NOUN_SYNONYMS.find((group) => group.includes(noun)) ?? []),
    // Where drafts have no ids of their own, a draft is a message.
    ...(classifyRecordNoun(noun) === 'draft' ? ['message'] : []),
  ];
}
