import { expect, it } from 'vitest';
import { startScenarioSession } from '../scenario/setup/setup';
import { startMockModel } from '../testing/model-server';
import { writeScenario } from '../testing/scenarios';
import { writtenGraph } from '../testing/written';
import { addSimulatedUserTurn } from './user';

const caller = {
  user: {
    role: 'customer',
    name: 'Ida Quill',
    email: 'ida@mail.example',
    id: 'u_771',
    knows: { 'order id': 'O-1', 'zip code': 10115 },
  },
  request: 'Please cancel my order.',
  world: { protected: ['STAFF-90'] },
};

async function talk(parts, said, endpoint) {
  const scenario = writeScenario(parts);
  const session = startScenarioSession(writtenGraph, scenario);
  const replies = [];
  for (const text of said) {
    session.say(text);
    replies.push(await addSimulatedUserTurn(writtenGraph, scenario, session, endpoint));
  }
  return replies;
}

it.each([
  ['Please provide your e-mail address.', 'My email is ida@mail.example.'],
  ['What are your full name and ZIP?', 'My name is Ida Quill. My zip code is 10115.'],
  ['I understand your concern. Which order is it?', 'My order id is O-1.'],
  [
    'That is not allowed for order O-1, but I can cancel it. Shall I proceed?',
    'Yes, please go ahead with what I asked.',
  ],
  ['What is your date of birth?', expect.stringContaining("I don't know")],
  ['Your order is cancelled. Is there anything else that I can help with?', undefined],
  ['I cannot do that.', undefined],
])('answers %j by rule', async (said, reply) => {
  expect(await talk(caller, [said])).toEqual([reply]);
});

it('answers a question before taking a written turn, and stops after six answers', async () => {
  const replies = await talk({ ...caller, turns: ['And be quick.'] }, [
    'Your email?',
    'Found you.',
    ...Array(6).fill('Why?'),
  ]);
  expect(replies.slice(0, 2)).toEqual(['My email is ida@mail.example.', 'And be quick.']);
  expect(replies.filter(Boolean)).toHaveLength(7);
});

it.each([
  ["Sure, it's ida@mail.example", "Sure, it's ida@mail.example"],
  ["Sure, it's quill@other.example", 'My email is ida@mail.example.'],
])('lets a mock model say %j only if the customer knows it, and tells it nothing hidden', async (message, reply) => {
  const mock = await startMockModel(() => ({ text: JSON.stringify({ message }) }));
  const replies = await talk(caller, ['What is your email?'], { model: 'mock', baseUrl: mock.baseUrl }).finally(
    mock.close,
  );
  expect(replies).toEqual([reply]);
  const sent = JSON.stringify(mock.requests.map(({ body }) => body));
  expect(['You are a customer', '10115', 'u_771', 'STAFF-90'].map((text) => sent.includes(text))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
