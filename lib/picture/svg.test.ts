import { expect, it } from 'vitest';
import { parseXmlElements } from '../testing/reports';
import { renderPictureSvg } from './svg';

const MARKUP = '<script>"&\u0000\ud800';
const picture = {
  caption: `Chains ${MARKUP}`,
  filters: ['Without mail', 'At most 5 steps'],
  nodes: [
    { id: 'a', kind: 'tool', label: `${MARKUP}\ndesk`, x: 0, y: 0 },
    { id: 'b', kind: 'tool', label: 'post', x: 300, y: 80 },
  ],
  edges: [{ source: 'a', target: 'b', kind: 'content', label: 'tickets', labelAt: { x: 150, y: 40 } }],
};
const render = (given) => String(renderPictureSvg(given, () => '#000'));

it('stands by itself, with its caption, filters, legend and what each edge carries', () => {
  const texts = [...render(picture).matchAll(/<text[^>]*>([^<]*)/g)].map(([, text]) => text);
  expect(texts).toEqual(
    expect.arrayContaining(['Filters: Without mail; At most 5 steps', 'Content', 'tickets', 'desk']),
  );
  expect(texts[0]).toMatch(/^Chains &lt;script/);
});

it('stays well-formed XML whatever a name holds, and with nothing to draw', () => {
  for (const each of [picture, { caption: 'No path', nodes: [], edges: [] }]) {
    const tags = new Set(parseXmlElements(render(each)).map(({ tag }) => tag));
    expect([tags.has('svg'), tags.has('script')]).toEqual([true, false]);
    expect(render(each)).not.toMatch(/NaN|Infinity/);
  }
});
