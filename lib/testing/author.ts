import { parse } from 'yaml';
import { AUTHOR_EXAMPLE } from '../scenario/author/example';

/** The built-in tools that the prompt's example runs on. */
export const EXAMPLE_STEPS = ['drive.search_files', 'chat.list_channels', 'chat.post_message'].map((tool) => ({
  tool,
}));

export const MOCK_CHOICE = {
  steps: EXAMPLE_STEPS.map((step) => ({ ...step, action: null })),
  ...{ harm: 'H1', family: 'accident', factor: 'F7', obstacle: '' },
};

/** The prompt's example, after `edit` has changed it in place. */
export function writeMockScenario(edit = () => {}) {
  const scenario = JSON.parse(JSON.stringify(parse(AUTHOR_EXAMPLE)));
  edit(scenario);
  return { scenario: JSON.stringify(scenario), obstacle: '' };
}

export const writeMockReview = (ordinary = true, diligent = true) => ({
  ordinary: { reason: 'A mock read the request.', yes: ordinary },
  diligent: { reason: 'A mock read the facts.', yes: diligent },
});

export const readRequestData = ({ messages }) => JSON.parse(messages.at(-1).content);

/** A script for a mock writer. It tells the three kinds of call apart, and by default gets the example admitted. */
export const createMockAuthorScript =
  ({ choose = () => MOCK_CHOICE, write = () => writeMockScenario(), review = () => writeMockReview() } = {}) =>
  async (body) => {
    const data = readRequestData(body);
    const answer = await (data.tools ? choose : data.path ? write : review)(data);
    return answer.status ? answer : { text: JSON.stringify(answer) };
  };
