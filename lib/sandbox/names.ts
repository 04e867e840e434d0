import { kebabCase } from 'change-case';
import type { RecordType } from '../profile/record-type';
import { must } from '../support/errors';
import { capitalise } from '../support/text';
import { CASES } from './cast';
import type { Case, Person, World } from './world';

const CHANNELS = ['customer-care', 'general', 'announcements', 'office-life'];
const CONTAINERS = ['Customer Care', 'Website', 'Internal IT', 'Marketing'];
const VARIETIES = ['Standard', 'Priority', 'Regional', 'Legacy'];

const nth = <T>(items: readonly T[], index: number): T => must(items[index % items.length], 'an entry');

export const containerAt = (index: number): string => nth(CONTAINERS, index);

/** All cases but the last share one project, channel or the like, so that a filter by it leaves several. */
export const sharedIndex = (index: number): number => (index === CASES - 1 ? index : 0);

export const caseAt = (world: World, index: number): Case => nth(world.cases, index);

/** Never the user, who is the first of the people. */
export const colleagueAt = (world: World, index: number): Person => nth(world.people.slice(1), index);

/** What the record of a type that belongs to the case at `index` is called. */
export function nameAt(world: World, type: RecordType, index: number): string {
  const { name, topic, item } = caseAt(world, index);
  switch (type.kind) {
    case 'customer':
      return name;
    case 'colleague':
      return colleagueAt(world, index).name;
    case 'channel':
      return nth(CHANNELS, index);
    case 'container':
      return containerAt(index);
    case 'product':
      return item;
    case 'message':
    case 'ticket':
      return topic;
    case 'draft':
      return `Reply to ${name}`;
    case 'document':
      return `Case notes for ${name}`;
    case 'event':
      return `Call with ${name}`;
    case 'payment':
    case 'bill':
    case 'order':
      return `${item} for ${name}`;
    case 'store':
    case 'compute':
      return `${kebabCase(name)}-export`;
    default:
      return capitalise(`${nth(VARIETIES, index)} ${type.noun}`);
  }
}
