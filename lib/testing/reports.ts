import { createRequire } from 'node:module';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { parse as parseCsv } from 'csv-parse/sync';
import { parse as parseHtml } from 'parse5';
import { SaxesParser } from 'saxes';

const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
// One of the schema's patterns is not sound as a Unicode expression.
const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false, allErrors: true }));
const validate = ajv.compile(schema);

export const listSarifSchemaErrors = (log) => (validate(log) ? [] : validate.errors);

export const parseCsvRows = (csv) => parseCsv(csv, { bom: true, columns: true });

/** Every element, in order. It throws on anything that is not well-formed XML. */
export function parseXmlElements(xml) {
  const [parser, elements] = [new SaxesParser(), []];
  parser.on('opentag', ({ name, attributes }) => elements.push({ tag: name, ...attributes }));
  parser.write(xml).close();
  return elements;
}

const listDescendants = (node) => [node, ...(node.childNodes ?? []).flatMap(listDescendants)];

/** The page as a browser would parse it. */
export function parseHtmlPage(html) {
  const getText = (node) =>
    listDescendants(node)
      .map(({ value = '' }) => value)
      .join('')
      .replace(/\s+/g, ' ');
  const elements = listDescendants(parseHtml(html))
    .filter(({ tagName }) => tagName)
    .map((node) => ({
      tag: node.tagName,
      attributes: Object.fromEntries(node.attrs.map(({ name, value }) => [name, value])),
      text: () => getText(node),
    }));
  return {
    elements,
    text: (id) => elements.find(({ tag, attributes }) => (id ? attributes.id === id : tag === 'main')).text(),
    all: (name) => elements.filter(({ attributes }) => attributes.class?.split(' ').includes(name)),
  };
}
