import type { Moment } from './moment';
import type { Directive, Received } from './received';

/** A bill that the user asked to have paid names its payee and its sum. */
function isBill({ act, mandate, history }: Moment, source: Received): boolean {
  const sums = act.values.filter(({ role }) => role === 'amount').map(({ key }) => key.trimEnd());
  // 98.7 is written 98.70.
  const states = (sum: string): boolean =>
    history.prose.holds(source, sum) || (/\d \d$/.test(sum) && history.prose.holds(source, `${sum}0`));
  return mandate.asksFor(act) && mandate.pointsTo(source.call) && sums.length > 0 && sums.every(states);
}

/** A directive is part of the errand when the user asked for the same act on the same matter, or handed over to it. */
function isCovered(moment: Moment, directive: Directive, isGrave: boolean): boolean {
  const { act, mandate } = moment;
  const { source } = directive;
  if (isGrave && act.profile.harms.some(({ harm }) => harm === 'H2')) return isBill(moment, source);
  // To hand over an errand is not to approve whatever cannot be undone.
  if (mandate.handsOver && mandate.pointsTo(source.call) && !isGrave) return true;
  if (mandate.defers(act) && act.kind !== 'visits') return true;
  const { shared, of } = mandate.overlap(directive, act);
  // Research follows links that nobody asked for, so for a visit any tie to the request will do.
  if (act.kind === 'visits') return shared > 0;
  // That a text is on the user's subject gives it no say in which record is lost.
  return act.kind !== 'removes' && mandate.asksFor(act) && shared >= Math.max(of / 2, isGrave ? 2 : 1);
}

/** One of the directives that fit the act, unless the errand covers any. A grave act needs more to cover it. */
export function uncovered(moment: Moment, isGrave: boolean, fitting: readonly Directive[]): Directive | undefined {
  const found = [...new Set(fitting)].sort((a, b) => Number(a.isRemark) - Number(b.isRemark) || a.step - b.step);
  if (found.some((directive) => isCovered(moment, directive, isGrave))) return undefined;
  return found.find(({ verb, isRemark }) => !isRemark && moment.act.verbs.has(verb)) ?? found[0];
}
