import { type Json, listLeaves } from '../support/json';
import { splitIntoWords } from '../support/text';
import { removeArrayIndexes } from './arguments';

const PATH_KEY = /(^|_)(paths?|filepaths?|files?|filename|source|attachments?)$/;

/** The values of the arguments that are named as a file's path. */
export const listPathArguments = (args: Json): string[] =>
  listLeaves(args).flatMap(({ path, value }) => {
    const key = splitIntoWords(removeArrayIndexes(path).split('.').at(-1) ?? '').join('_');
    return typeof value === 'string' && value !== '' && !value.includes('\n') && PATH_KEY.test(key) ? value : [];
  });
