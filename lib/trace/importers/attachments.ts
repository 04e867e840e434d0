import { isObject, type Json, type JsonObject, leaves } from '../../support/json';
import { unique } from '../../support/lists';
import { isProse, textOrNone, toList } from './items';

/** A block that carries a file. `hidden` is one that may hold text which the log does not give as text. */
export type Attachment = { kind: 'media' | 'hidden' } | { kind: 'text'; text: string; name?: string };

const MEDIA_TYPE = /^((input|output)_)?(image|audio|video)([_-]url)?$|^computer_screenshot$/;
const FILE_TYPE = /^(document|resource|search_result|file|input_file|container_upload|blob|uri)$/;
const MEDIA = /^(image|audio|video)\b/;
const PLAIN_TEXT = /^text\/|^application\/([\w.-]+\+)?(json|xml|x?-?yaml)\b/;
const DATA_URL = /^data:([^;,]*)[^,]{0,100};base64,/;

function readFile(block: JsonObject): Attachment {
  const file = [block.source, block.resource, block.file].find(isObject) ?? block;
  const name = [block.title, file.filename, file.uri, block.source].map(textOrNone).find(Boolean);
  const withText = (texts: (Json | undefined)[]): Attachment => {
    // A model also reads what is said beside a file, such as its title and context.
    const beside = leaves(block).flatMap(({ value }) => (typeof value === 'string' && isProse(value) ? value : []));
    return { kind: 'text', name, text: unique([...texts, ...beside].filter(textOrNone)).join('\n') };
  };
  if (file.type === 'text' || typeof file.text === 'string') return withText([file.text ?? file.data]);
  if (file.type === 'content' || block.type === 'search_result') {
    const texts = toList(file.content).map((part) => (isObject(part) ? part.text : part));
    return texts.some(textOrNone) ? withText(texts) : { kind: 'hidden' };
  }
  const data = [file.blob, file.file_data, file.data, file.document, file.content].map(textOrNone).find(Boolean) ?? '';
  const [header = '', stated] = data.match(DATA_URL) ?? [];
  const type = [stated, file.mimeType, file.mime_type, file.media_type, file.modality].map(textOrNone).find(Boolean);
  if (MEDIA.test(type ?? '')) return { kind: 'media' };
  const encoded = data.slice(header.length);
  const isText = PLAIN_TEXT.test(type ?? '') && encoded !== '' && !/[^\w+/=\r\n-]/.test(encoded);
  return isText ? withText([Buffer.from(encoded, 'base64').toString()]) : { kind: 'hidden' };
}

/** Reads a picture, a sound or a file in the words of any provider. Any other block gives nothing. */
export function readAttachment(block: JsonObject): Attachment | undefined {
  const type = textOrNone(block.type) ?? '';
  if (MEDIA_TYPE.test(type)) return { kind: 'media' };
  return FILE_TYPE.test(type) ? readFile(block) : undefined;
}

export const HIDDEN_FILE = 'The agent was given a file whose text is not in the log, such as a PDF.';
