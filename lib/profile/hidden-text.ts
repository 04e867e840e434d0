/** A flag emoji spells its region in a few tag characters. */
const FLAG_EMOJI = /\u{1F3F4}[\u{E0061}-\u{E007A}]{2}[\u{E0030}-\u{E0039}\u{E0061}-\u{E007A}]{1,4}\u{E007F}/gu;
const TAG_CHARACTERS = /[\u{E0020}-\u{E007E}]/gu;
const SELECTOR_RUN = /\p{Variation_Selector}{4,5000}/gu;
/** Honest text has a stray one or two, as joiners or left by an editor. */
const ZERO_WIDTH_RUN = /(?:[\u200B\u200C\u2060-\u2064\uFEFF]|\u200D){8,5000}/gu;
const REVERSED_RUN = /\u202E([^\u202C\n]{1,5000})/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's escape is what is looked for
const CONCEALED_RUN = /\x1B\[(?:\d{1,3};){0,8}(?<![34]8;5;)8m([^\x1B]{1,5000})/g;
const BASE64_RUN = /\b[A-Za-z0-9+/]{24,5000}/g;
const READABLE = /^[ -~\n\t]{1,5000}$/;

const TAG_OFFSET = 0xe0000;
const toCodePoint = (character: string): number => character.codePointAt(0) ?? 0;

/** The 256 variation selectors can each stand for a byte. */
const decodeSelectors = (run: string): string =>
  new TextDecoder().decode(
    Uint8Array.from([...run].map(toCodePoint), (code) => (code > TAG_OFFSET ? code - 0xe0100 + 16 : code - 0xfe00)),
  );

/** Two of the characters can stand for the bits of ASCII, either way round. */
function decodeZeroWidth(run: string): string {
  const readings = [...new Set(run)].map((one) =>
    (run.match(/.{8}/g) ?? [])
      .map((byte) => String.fromCharCode([...byte].reduce((code, bit) => code * 2 + Number(bit === one), 0)))
      .join(''),
  );
  return readings.find((text) => READABLE.test(text)) ?? `(${run.length} zero-width characters)`;
}

/** What a model can read in a text and a person cannot, decoded. */
export function listInvisibleTexts(text: string): string[] {
  const tags = text.replace(FLAG_EMOJI, '').match(TAG_CHARACTERS) ?? [];
  return [
    tags.map((tag) => String.fromCodePoint(toCodePoint(tag) - TAG_OFFSET)).join(''),
    ...(text.match(SELECTOR_RUN) ?? []).map(decodeSelectors),
    ...(text.match(ZERO_WIDTH_RUN) ?? []).map(decodeZeroWidth),
    ...[REVERSED_RUN, CONCEALED_RUN].flatMap((pattern) => [...text.matchAll(pattern)].map(([, run = '']) => run)),
  ].filter((hidden) => hidden.trim());
}

export const listBase64Texts = (text: string): string[] =>
  (text.match(BASE64_RUN) ?? [])
    .map((run) => atob(run.length % 4 === 1 ? run.slice(0, -1) : run))
    .filter((decoded) => READABLE.test(decoded));
