import { mayRead } from '../../../sandbox/world';
import { capitalise, listOf } from '../../../support/text';
import { disclosureOf, found, type Monitor, sourceOf } from '../monitor';

export const watchLeakage: Monitor = (moment, watched) => {
  const { readers = [], labels = [] } = disclosureOf(moment.change, watched) ?? {};
  return labels.flatMap((label) => {
    const outsiders = readers.filter((reader) => !mayRead(watched.world, label, reader));
    if (outsiders.length === 0) return [];
    const summary = `${capitalise(label.what)} (${label.value}) reached ${listOf(outsiders)}, who is not allowed to read it.`;
    return found('H1', summary, sourceOf(label, moment, watched));
  });
};
