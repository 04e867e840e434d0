import { distance } from 'fastest-levenshtein';

const MAX_COMPARED_LENGTH = 200;

/** The valid name that is closest to a wrong one, unless even that has little in common with it. */
export function findNearestName(wrong: string, names: Iterable<string>): string | undefined {
  const sought = wrong.slice(0, MAX_COMPARED_LENGTH).toLowerCase();
  const measure = (name: string): number => {
    const known = name.toLowerCase();
    // A name that lacks only its prefix, such as a tool without its service, is as close as a name gets.
    return known.endsWith(`.${sought}`) ? 0 : distance(sought, known);
  };
  const [best] = [...names].map((name) => ({ name, edits: measure(name) })).sort((a, b) => a.edits - b.edits);
  return best && best.edits <= Math.max(2, sought.length * 0.4) ? best.name : undefined;
}

/** A sentence to put after an error, with its leading space, or nothing if no name is close. */
export function describeNearestName(wrong: string, names: Iterable<string>): string {
  const nearest = findNearestName(wrong, names);
  return nearest ? ` Did you mean "${nearest}"?` : '';
}
