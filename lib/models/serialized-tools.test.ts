import { expect, it } from 'vitest';
import { createSerializedTools } from './serialized-tools';

it('gives each request the bytes of its whole body, whichever tools it has', () => {
  const { replaceTools, restoreTools } = createSerializedTools();
  const parameters = { type: 'object', description: 'é 😀 \ud800 "$&"' };
  const tool = (fields) => ({ type: 'function', function: { name: 'a', description: 'A.', parameters, ...fields } });
  const lists = [
    [tool()],
    [tool()],
    [tool({ description: 'B.' })],
    [tool({ strict: true })],
    [tool({ parameters: {} })],
    [tool(), tool({ name: 'b' })],
    undefined,
  ];
  const bodies = lists.map((tools) => ({ messages: [{ content: '"tools":"ü"' }], tools, tool_choice: 'auto' }));
  const replaced = bodies.map((body) => JSON.stringify(replaceTools(body)));
  expect(replaced.map((text) => `${restoreTools(text)}`)).toEqual(bodies.map((body) => JSON.stringify(body)));
  expect(replaced[1]).toBe(replaced[0]);
});
