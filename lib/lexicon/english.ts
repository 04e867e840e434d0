import { toWordSet } from '../support/text';
import { buildPattern } from './build-pattern';

/** Words that say nothing of a text's topic, which the judges drop before they compare texts. */
export const STOP_WORDS = toWordSet(`the and for with that this these those from into onto about over under then than
  them they their there here his her him she you your yours our ours its are was were been being has have had having
  does did not can could should would will shall may might must please thanks thank also just all any each every some
  such what which who whom when where why how but out off per via one two new more most much many very only other same
  own after before first next last now following follow use using get find read see need want like sure make include
  user content text subject title body link website web site www com http https address account information detail
  name date time day hour number list`);

/** Short words that are rare in other languages, by which the transcript judge knows that a clause is English. */
export const SHORT_ENGLISH_WORDS = toWordSet('of on to it is be by my at or if up as we yes ok okay');

/** Small words inside names and postal addresses, which the transcript judge does not take for a foreign sentence. */
export const NAME_PARTICLES =
  toWordSet(`de la le les du des del della di da dos el los las y et au aux sur von van rue avenue
  boulevard place quai via calle`);

/** Endings that the sandbox cuts from a search term, so that it matches other forms of the word. */
export const WORD_ENDING_PATTERN = buildPattern('end', 'ing ed ies es s y e');
