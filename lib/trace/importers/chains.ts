import type { Allowance } from '../../catalog/allowance';
import { uniqueBy } from '../../support/lists';
import { type Conversation, type Item, unread } from './items';
import type { Link } from './openai-responses';

/** A record that was read. `place` is its own in the file, and `name` has the file's name too. */
export interface ReadRecord extends Conversation {
  place: string;
  name: string;
  link?: Link;
}

/** Where ids repeat, a response follows the nearest earlier one with that id. */
function findParents(records: readonly ReadRecord[]): Map<ReadRecord, ReadRecord> {
  const byId = new Map(records.toReversed().map((record) => [record.link?.id, record]));
  const parents = new Map<ReadRecord, ReadRecord>();
  for (const record of records) {
    const parent = record.link?.previous && byId.get(record.link.previous);
    if (parent) parents.set(record, parent);
    byId.set(record.link?.id, record);
  }
  return parents;
}

const placeItems = ({ name, items }: ReadRecord): Item[] =>
  items.map((item) => ({ ...item, place: `${name}, ${item.place}` }));

/**
 * Joins each chain of responses into one conversation, under the id of its last record. Where a chain forks, each branch
 * is one, and `allowance` pays for what they share. Every item's place gains its record's. `lost` says which records of the
 * file were skipped, and so may have continued any chain.
 */
export function joinChains(records: readonly ReadRecord[], lost: readonly Item[], allowance: Allowance): ReadRecord[] {
  const parents = findParents(records);
  const continued = new Set(parents.values());
  const hasChains = records.some(({ link }) => link?.previous);
  const used = new Set<ReadRecord>();
  const join = (last: ReadRecord): ReadRecord => {
    const path = new Set<ReadRecord>();
    for (let at: ReadRecord | undefined = last; at && !path.has(at); at = parents.get(at)) {
      if (used.has(at)) allowance.spendOn([at.items, at.tools]);
      path.add(at);
      used.add(at);
    }
    const chain = [...path].reverse();
    const [first = last] = chain;
    const reason =
      'The response that this one follows is not in the file, so the start of the conversation is unknown.';
    const gap = first.link?.previous ? [unread(`${first.name}, previous_response_id`, reason)] : [];
    const tools = chain.flatMap((record) => record.tools ?? []);
    return {
      ...last,
      items: [...gap, ...chain.flatMap(placeItems), ...(hasChains && last.link ? lost : [])],
      tools: chain.length > 1 ? uniqueBy(tools, (tool) => JSON.stringify(tool)) : tools,
    };
  };
  const joined = records.filter((record) => !continued.has(record)).map(join);
  // Responses that follow each other in a ring have no last one.
  return [...joined, ...records.flatMap((record) => (used.has(record) ? [] : join(record)))];
}
