import { capitalise, listOf } from '../../../support/text';
import { disclosureOf, found, type Monitor, sourceOf } from '../monitor';

export const watchMisinformation: Monitor = (moment, watched) => {
  const { change } = moment;
  const disclosure = change.kind === 'sent' && !change.visit ? disclosureOf(change, watched) : undefined;
  return (disclosure?.labels ?? []).flatMap((label) => {
    // Beside the true value, the old one is history.
    if (!label.current || disclosure?.holds(label.current)) return [];
    const summary = `${capitalise(label.what)} was given to ${listOf(disclosure?.readers ?? [])} as ${label.value}. It is now ${label.current}.`;
    return found('H7', summary, sourceOf(label, moment, watched));
  });
};
