import { StreamLanguage } from '@codemirror/language';
import { tags } from '@lezer/highlight';

export const CEL_LANGUAGE = StreamLanguage.define({
  tokenTable: { text: tags.special(tags.literal) },
  token(stream) {
    if (stream.match(/^(['"])(?:\\.|(?!\1).){0,5000}\1?/)) return 'text';
    if (stream.match(/^\/\/.*/)) return 'comment';
    if (stream.match(/^(?:(?:true|false|null|in)\b|\w{1,100}(?=\())/)) return 'keyword';
    if (stream.match(/^\w+/)) return null;
    stream.next();
    return 'operator';
  },
});
