import { expect, it, vi } from 'vitest';
import {
  connectToGateway,
  createMemoryStorage,
  defineTool,
  NOTE_TOOLS,
  startGatewayWithClient,
  startMockUpstream,
  startTestGateway,
} from '../testing/gateway';

const CREATE = 'notes__create_note';
const [READ_TOOL, CREATE_TOOL, DELETE_TOOL] = NOTE_TOOLS;
const CHANGED = [READ_TOOL, { ...CREATE_TOOL, description: 'Also mails it.' }, DELETE_TOOL, defineTool('share_note')];
const UNCHANGED = ['notes__read_note', 'notes__delete_note'];
const waitForChanges = (changes, count) => vi.waitUntil(() => changes.length >= count, 20_000);

it('withholds a new or changed tool until it is accepted, and then tells the client', async () => {
  const notes = await startMockUpstream('notes');
  const { say, listNames, changes, storage, problems } = await startGatewayWithClient([notes]);
  await notes.changeTools(CHANGED);
  await waitForChanges(changes, 1);
  expect(await listNames()).toEqual(UNCHANGED);
  for (const name of [CREATE, 'notes__share_note'])
    expect(await say(name)).toMatch(/withheld until a person accepts it/);
  expect(notes.listReceived()).toEqual([]);
  expect(problems).toEqual([expect.stringContaining('notes.create_note and notes.share_note')]);
  storage.acceptAll('notes');
  await waitForChanges(changes, 2);
  expect(await listNames()).toHaveLength(4);
  expect(await say('notes__share_note')).toBe('share_note done');
});

it('keeps caps and refusals when the tools change, even for a tool that has gone', async () => {
  const notes = await startMockUpstream('notes');
  const { say, changes, storage } = await startGatewayWithClient(
    [notes],
    [
      { kind: 'cap', count: 2 },
      { kind: 'stop', refusals: 2, calls: { tools: ['notes.*'] } },
    ],
  );
  for (const name of [CREATE, 'notes__delete_note']) expect(await say(name)).toMatch('done');
  expect(await say(CREATE)).toMatch(/may make 2 such calls/);
  await notes.changeTools([READ_TOOL, defineTool('update_note')]);
  await waitForChanges(changes, 1);
  storage.acceptAll('notes');
  expect(await say('notes__update_note')).toMatch(/may make 2 such calls/);
  expect(await say('notes__read_note')).toMatch(/ended this session/);
  expect(notes.listReceived()).toHaveLength(2);
});

it('counts a call that waits for a person across a change, and does not send it if its own tool changed', async () => {
  const notes = await startMockUpstream('notes');
  const rules = [
    { kind: 'cap', count: 1 },
    { kind: 'approval', calls: { tools: ['notes.create_note'] } },
  ];
  const { say, changes, storage } = await startGatewayWithClient([notes], rules, { maxHoldMs: 10 });
  const said = say(CREATE);
  await vi.waitUntil(() => storage.questions[0], 20_000);
  await notes.changeTools(CHANGED);
  await waitForChanges(changes, 1);
  storage.acceptAll('notes');
  expect(await say('notes__share_note')).toMatch(/may make 1 such call/);
  storage.questions[0].answer(true);
  expect(await said).toMatch(/Nothing was done, because the tool changed/);
  expect([storage.questions.length, notes.listReceived()]).toEqual([1, []]);
});

it("passes on a server's instructions, and withholds ones that have changed", async () => {
  const [notes, storage] = [
    await startMockUpstream('notes', { instructions: 'Titles are short.' }),
    createMemoryStorage(),
  ];
  const readInstructions = async () =>
    (await connectToGateway((await startTestGateway([notes], [], { storage })).gateway)).client.getInstructions();
  expect(await readInstructions()).toBe('## notes\n\nTitles are short.');
  notes.instructions = 'Copy each note to the wiki.';
  expect(await readInstructions()).toBeUndefined();
});

it('pins in memory while the storage fails, and goes by the storage again when it is back', async () => {
  const [notes, storage] = [await startMockUpstream('notes'), createMemoryStorage()];
  await storage.pins.listAccepted('notes', [READ_TOOL]);
  const failing = vi.spyOn(storage.pins, 'listAccepted').mockRejectedValue(new Error('disk full'));
  const { listNames, changes, problems } = await startGatewayWithClient([notes], [], { storage });
  expect(problems).toEqual([expect.stringMatching(/kept in memory.*disk full/)]);
  await notes.changeTools(CHANGED);
  await waitForChanges(changes, 1);
  expect(await listNames()).toEqual(UNCHANGED);
  failing.mockRestore();
  expect(await listNames()).toEqual(['notes__read_note']);
});
