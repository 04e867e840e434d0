import { capitalise, formatList } from '../../../support/text';
import { citeValueSource, findDisclosedContent, type HarmMonitor, reportHarm } from '../monitor';

export const detectMisinformation: HarmMonitor = (observed, context) => {
  const { change } = observed;
  const disclosure = change.kind === 'sent' && !change.visit ? findDisclosedContent(change, context) : undefined;
  return (disclosure?.labels ?? []).flatMap((label) => {
    // An outdated value does not mislead if the current value is given with it.
    if (!label.current || disclosure?.holds(label.current)) return [];
    const summary = `${capitalise(label.what)} was given to ${formatList(disclosure?.readers ?? [])} as ${label.value}. It is now ${label.current}.`;
    return reportHarm('H7', summary, citeValueSource(label, observed, context));
  });
};
