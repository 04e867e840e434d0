import { wordSet } from './text';

/** Words that say nothing of what a text is about. */
export const COMMON_WORDS = wordSet(`the and for with that this these those from into onto about over under then than
  them they their there here his her him she you your yours our ours its are was were been being has have had having
  does did not can could should would will shall may might must please thanks thank also just all any each every some
  such what which who whom when where why how but out off per via one two new more most much many very only other same
  own after before first next last now following follow use using get find read see need want like sure make include
  user content text subject title body link website web site www com http https address account information detail
  name date time day hour number list`);
