import { type ErrorCode, Lexer } from 'yaml';
import { quoteFileText } from './mistakes';

const QUOTE_IT = 'put the whole text in quotes, or write >- and begin it on the next line';

export const describeYamlTag = (text: string): string =>
  `YAML takes the ! at the start of ${quoteFileText(text)} for a tag, and drops it. Put the whole text in double quotes.`;

export const describeYamlComment = (text: string): string =>
  `YAML takes ${quoteFileText(text)} for a comment, and drops it. Put the whole text in quotes, or if it is a comment, write "# " and then a word.`;

const BAD_INDENT = 'This line is not indented like the ones that it belongs with.';

const CAUSES: Partial<Record<ErrorCode, string>> = {
  BLOCK_AS_IMPLICIT_KEY: `A colon and a space start a new key here. If they are part of the text, ${QUOTE_IT}. Otherwise check the indentation of this line and the next.`,
  BLOCK_IN_FLOW: 'Inside [ ] or { }, a colon and a space start a new key. Is a comma missing, or quotes around a text?',
  MULTILINE_IMPLICIT_KEY: 'A key needs a colon and a space after it. If this is more of a text, indent it further.',
  TAB_AS_INDENT: 'This line is indented with a tab. YAML needs spaces.',
  BAD_DQ_ESCAPE: 'Inside double quotes a backslash must be doubled. Or write >- and begin the text on the next line.',
};

/** By the start of the library's message, where one code has several causes. */
const CAUSES_BY_MESSAGE: [RegExp, string][] = [
  [/^Missing closing/, 'A quote that is opened here is never closed.'],
  [/^Flow sequence/, 'A [ before this point has no closing ], or the lines inside it are not indented.'],
  [/^Flow map/, 'A { before this point has no closing }, or the lines inside it are not indented.'],
  [/^Missing , or :|^Missing , between/, 'A comma is missing here, or a text needs quotes around it.'],
  [
    /^Implicit map keys need/,
    'A key needs a colon and a space after it. If this is more of a text, indent it further.',
  ],
  [/^(All (mapping|sequence) items|Sequence item without|A block sequence may not)/, BAD_INDENT],
];

/** A comment that holds a closing bracket has cut its line short, although the fault shows only further on. */
function findSwallowedBracket(text: string, end: number): { offset: number; message: string } | undefined {
  let [offset, found]: [number, { offset: number; message: string }?] = [0];
  for (const lexeme of new Lexer().lex(text)) {
    if (offset > end) break;
    const isAfterText = text[offset - 2] !== '\n' && /\S/.test(text[offset - 2] ?? '');
    if (isAfterText && /^#\w[^\n]*[\]}]\s*$/.test(lexeme.slice(0, 2000)))
      found = { offset, message: describeYamlComment(lexeme) };
    // The lexer's own markers are not in the text.
    if (text.startsWith(lexeme, offset)) offset += lexeme.length;
  }
  return found;
}

/** Why text is not YAML, in words that say what to change, and where. */
export function explainYamlError(
  text: string,
  offset: number,
  code: ErrorCode | undefined,
  message: string,
): { offset: number; message: string } {
  const start = offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0;
  const [line = ''] = text.slice(start, offset + 2000).split('\n', 1);
  const say = (cause: string): { offset: number; message: string } => ({ offset, message: cause });
  if (line.includes('\u00A0')) return say('This line has a no-break space. Type an ordinary one.');
  const [, tagged] = line.match(/(?:^ {0,200}-|:) {1,20}(![^!].*)/) ?? [];
  if (tagged) return say(describeYamlTag(tagged));
  const swallowed = /^Flow |^Missing ,/.test(message) || code === 'BLOCK_IN_FLOW';
  const comment = swallowed && findSwallowedBracket(text, offset);
  if (comment) return comment;
  const known = (code && CAUSES[code]) ?? CAUSES_BY_MESSAGE.find(([pattern]) => pattern.test(message))?.[1];
  if (known) return say(known);
  if (code === 'BAD_ALIAS') return say('A * at the start of a text has a meaning in YAML. Put the text in quotes.');
  const [, sign] = line.match(/^[ -]{0,200}(?:[\w$]{1,80}:|-) {1,20}(["'[{&*@`%|>])/) ?? [];
  if (sign && (code === 'BAD_SCALAR_START' || /at node end|^Block scalar header|^Not a YAML token/.test(message)))
    return say(`A ${sign} at the start of a text has a meaning in YAML. If it is part of the text, ${QUOTE_IT}.`);
  return say(code === 'BAD_INDENT' ? BAD_INDENT : `${message.slice(0, 200)} (read as YAML)`);
}
