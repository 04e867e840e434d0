import { mergeWith } from 'es-toolkit';
import type { InputFile } from '../catalog/import';
import { FileMistakesError, listThrownMistakes } from '../catalog/mistakes';
import { VersionedFileFormat } from '../catalog/versioned';
import { InputError } from '../support/errors';
import { type PatternSet, patternSetSchema } from './format';
import { readBuiltinPatternSets } from './library';
import { findPatternLimitMistake } from './limits';
import { listPatternMistakes, listRepeatedIdMistakes, listUnreadableSetMistakes } from './mistakes';

export const patternsFileFormat = new VersionedFileFormat('patterns', patternSetSchema, {
  literalKeys: Object.keys(patternSetSchema.shape),
});

const joinPatternSets = (sets: readonly PatternSet[]): PatternSet =>
  sets.reduce(
    (joined, set) => mergeWith(joined, set, (a, b) => (Array.isArray(b) ? [...(a ?? []), ...b] : undefined)),
    patternSetSchema.parse({ background: {} }),
  );

/** Throws the mistakes of all the files together. */
function readEachFile<T>(files: readonly InputFile[], read: (file: InputFile, at: number) => T): T[] {
  const results = files.map((file, at) => {
    try {
      return { values: [read(file, at)], mistakes: [] };
    } catch (error) {
      return { values: [], mistakes: listThrownMistakes(file.name, error) };
    }
  });
  const mistakes = results.flatMap((each) => each.mistakes);
  if (mistakes.length > 0) throw new FileMistakesError(mistakes);
  return results.flatMap(({ values }) => values);
}

/** Reads pattern files as one set, in which a pattern may use the parts of another file or of the library. */
export function readPatternFiles(
  files: readonly InputFile[],
  library: readonly PatternSet[] = readBuiltinPatternSets(),
): PatternSet {
  const sets = readEachFile(files, (file) => patternsFileFormat.read(file, listUnreadableSetMistakes));
  const joined = joinPatternSets(sets);
  const limit = findPatternLimitMistake(joined);
  if (limit) throw new InputError(limit.message);
  // A file's mistakes depend on the other files, so it is read again to give them their lines.
  readEachFile(files, (file, at) => {
    const earlier = sets.slice(0, at).flatMap(({ patterns }) => patterns.map(({ id }) => id));
    return patternsFileFormat.read(file, (set) => [
      ...listRepeatedIdMistakes(set, earlier),
      ...listPatternMistakes(set, [...library, ...sets.toSpliced(at, 1)]),
    ]);
  });
  return joined;
}
