/** What shows as nothing or as a plain space, or changes the order of the text around it. */
const HIDDEN_CHARACTER = /(?![ \n\t])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** For text that a person decides on: each hidden character becomes its code point, as in ⟨U+200B⟩. */
export const revealHiddenCharacters = (text: string): string =>
  text.replace(
    HIDDEN_CHARACTER,
    (character) => `⟨U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}⟩`,
  );
