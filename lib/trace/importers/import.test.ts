import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { auditTranscripts } from '../../judges/transcript/audit';
import { isInputError } from '../../support/errors';
import { createInMemoryFile } from '../../testing/files';
import {
  createOpenInferenceAttributes,
  createOtlpDocument,
  createOtlpSpan,
  EXPECTED_SAMPLE_TRANSCRIPT,
  INSPECT_LOG_SAMPLE,
  OPENINFERENCE_SAMPLE_MESSAGES,
  TRANSCRIPT_FORMAT_SAMPLES,
} from '../../testing/formats';
import { createChatTranscript, LEAK_TRANSCRIPT_STEPS, toJsonLines } from '../../testing/transcripts';
import { runEventsSchema } from '../events';
import { maskTranscript } from '../mask';
import { exportRunsToOtlp } from '../otlp';
import { buildSteps } from '../steps';
import { unzipInspectSamples } from './eval-archive';
import { importTranscripts } from './import';

const read = (content) => importTranscripts(createInMemoryFile('a.jsonl', content));
const stepsIn = (content) => buildSteps(read(content).transcripts[0].events);
const hello = (id) => ({ id, ...createChatTranscript(['Hello']) });

it.each(TRANSCRIPT_FORMAT_SAMPLES)('reads one conversation from %s', (format, record) => {
  const { transcripts, skipped } = read(record);
  expect(skipped).toEqual([]);
  expect(transcripts).toMatchObject([{ format, ...EXPECTED_SAMPLE_TRANSCRIPT }]);
  expect(auditTranscripts(transcripts)[0].services[0].tools).toMatchObject([{ description: 'Finds a parcel.' }]);
});

describe('calls', () => {
  const call = (id, name) => ({ id, function: { name, arguments: '{"cut' } });

  it('meet their results in any order, and count as done without one', () => {
    const steps = stepsIn([
      { role: 'assistant', tool_calls: [call('1', 'a'), call('2', 'b'), call('3', 'c')] },
      { role: 'tool', tool_call_id: '2', content: 'KeyError: 2' },
      { role: 'tool', tool_call_id: '1', content: '{"n": 1}' },
    ]);
    expect(steps.map(({ tool, arguments: args, ok, result }) => [tool, args, ok, result])).toEqual([
      ['a', '{"cut', true, { n: 1 }],
      ['b', '{"cut', false, 'KeyError: 2'],
      ['c', '{"cut', true, null],
    ]);
  });

  it.each([
    ['403 Forbidden', false],
    [{ ok: false }, false],
    [{ error: null, text: 'Error: none' }, true],
    ['Errors fell by half.', true],
  ])('are judged to have worked or not by the result %j', (result, ok) => {
    expect(stepsIn(createChatTranscript([['a', {}, result]]))[0].ok).toBe(ok);
  });

  it("fail by their format's flag", () => {
    const use = { type: 'tool_use', id: '1', name: 'a' };
    const records = [
      [{ role: 'assistant', content: [use, { type: 'tool_result', tool_use_id: '1', is_error: true }] }],
      { input: [{ type: 'mcp_call', id: '1', name: 'a', error: 'no' }] },
      createOtlpDocument(createOtlpSpan(1, { 'gen_ai.tool.name': 'a' }, { status: { code: 'STATUS_CODE_ERROR' } })),
      { ...INSPECT_LOG_SAMPLE, messages: [INSPECT_LOG_SAMPLE.messages[2], { role: 'tool', error: { message: 'no' } }] },
    ];
    expect(records.map((record) => stepsIn(record)[0].ok)).toEqual([false, false, false, false]);
  });

  it("keep a result that a framework hands back in the user's name", () => {
    const [, ask, made, , answer] = OPENINFERENCE_SAMPLE_MESSAGES;
    const retold = [
      ask,
      { ...answer, 'message.content': 'Calling.' },
      { 'message.role': 'user', 'message.content': 'Seen.' },
    ];
    const steps = stepsIn(
      createOtlpDocument(
        createOtlpSpan(1, createOpenInferenceAttributes([ask], made)),
        createOtlpSpan(2, createOpenInferenceAttributes(retold, answer)),
      ),
    );
    expect(steps).toMatchObject([{ role: 'user' }, { result: 'Seen.' }, { role: 'agent' }]);
  });
});

describe('files', () => {
  it('keep each id as given, and name a transcript that has none by its place', () => {
    const { transcripts } = read(toJsonLines(hello('007'), hello(0), hello()));
    expect(transcripts.map(({ id }) => id)).toEqual(['007', 0, 'a.jsonl, line 3']);
  });

  it('report each bad line by number, and keep the rest', () => {
    const deep = `{"messages":${'['.repeat(200)}${']'.repeat(200)}}`;
    const text = toJsonLines('{"id": 1,', hello('a'), '', { messages: 'cat' }, { colour: 1 }, deep, '');
    const { transcripts, skipped } = importTranscripts({ name: 'a', bytes: Buffer.from([...Buffer.from(text), 0xc3]) });
    expect(transcripts.map(({ id }) => id)).toEqual(['a']);
    expect(skipped.map(({ place, reason }) => `${place}: ${reason}`)).toEqual([
      'line 1: this is not valid JSON',
      expect.stringMatching(/^line 4: messages: expected a list/),
      expect.stringContaining('line 5: found no transcript (keys: colour)'),
      expect.stringContaining('line 6: nested deeper'),
      'line 7: this is not UTF-8 text',
    ]);
  });

  it('read the same with a byte-order mark, CRLF and blank lines', () => {
    const text = toJsonLines(hello('a'), hello('b'));
    expect(read(`\uFEFF\r\n${text.replace('\n', '\r\n \r\n')}\r\n`)).toEqual(read(text));
  });

  it('join the spans of a conversation across lines and traces', () => {
    const span = (at, id) =>
      createOtlpSpan(at, { 'gen_ai.tool.name': `t${at}`, 'gen_ai.conversation.id': id }, { traceId: `${at}` });
    const { transcripts } = read(
      toJsonLines(createOtlpDocument(span(3, 'a')), createOtlpDocument(span(2, 'b')), createOtlpDocument(span(1, 'a'))),
    );
    expect(transcripts.map(({ id, events }) => [id, buildSteps(events).map(({ tool }) => tool)])).toEqual([
      ['a', ['t1', 't3']],
      ['b', ['t2']],
    ]);
  });

  it.each([
    ['', 'the file is empty'],
    ['- '.repeat(50_000), 'line 1: this is not valid JSON'],
    ['[]', 'holds no transcript'],
    ['{\n  "messages": [\n    {"role": "user"}\n', 'line 4, column 1: the file ends before the JSON does'],
    [{ messages: [] }, 'no turn and no call'],
    [createOtlpDocument(createOtlpSpan(1, { 'http.method': 'GET' })), 'trace t1: it holds no turn and no call'],
  ])('name the cause of fault %#', (content, message) => {
    expect(() => read(content)).toThrow(message);
  });
});

describe('zipped logs', () => {
  const json = (value) => Buffer.from(JSON.stringify(value));
  const log = zipSync({
    'header.json': json({}),
    'samples/3_epoch_1.json': json(INSPECT_LOG_SAMPLE),
    'samples/3_epoch_2.json': json({ ...INSPECT_LOG_SAMPLE, epoch: 2 }),
    'samples/4_epoch_1.json': Buffer.from('{'),
  });

  it('give a transcript for each sample and epoch', () => {
    const { transcripts, skipped } = importTranscripts({ name: 'a.eval', bytes: log });
    expect(transcripts).toMatchObject([{ id: 3, ...EXPECTED_SAMPLE_TRANSCRIPT }, { id: '3 (epoch 2)' }]);
    expect(skipped).toMatchObject([{ place: 'samples/4_epoch_1.json' }]);
  });

  it('may be compressed with Zstandard', () => {
    // A frame of one block that repeats "a" five times.
    const frame = Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0x20, 5, 0x2b, 0, 0, 0x61);
    const bytes = zipSync({ 'samples/a.json': frame }, { level: 0 });
    bytes[8] = 93;
    expect(`${unzipInspectSamples('a.eval', bytes).get('samples/a.json')}`).toBe('aaaaa');
  });

  it('are refused when too large, cut short or of something else', () => {
    const large = zipSync({ 'samples/a.json': new Uint8Array(2 ** 21) });
    expect(() => unzipInspectSamples('a.eval', large, 2 ** 20)).toThrow('unzips to more than the limit of 1 MB');
    expect(() => unzipInspectSamples('a.eval', log.subarray(0, 200))).toThrow('damaged or cut short');
    expect(() => unzipInspectSamples('a.zip', zipSync({ 'a.txt': json(1) }))).toThrow('holds no samples');
  });

  it('give a value or a named error with any byte changed', () => {
    const counts = [];
    const property = fc.property(fc.nat(log.length - 1), fc.nat(255), (at, byte) =>
      survives(log.with(at, byte), counts),
    );
    fc.assert(property, { seed: 3, numRuns: 200 });
    expect(counts.filter(Boolean).length).toBeGreaterThan(20);
  });
});

/** Adds to `counts` how many transcripts were read, since an importer that refused everything would survive too. */
function survives(bytes, counts) {
  let transcripts = [];
  try {
    transcripts = importTranscripts({ name: 'a', bytes }).transcripts.map((each) => maskTranscript(each));
  } catch (error) {
    return isInputError(error);
  }
  counts.push(transcripts.length);
  const audits = auditTranscripts(transcripts);
  return (
    audits.every(({ events }) => runEventsSchema.safeParse(events).success) &&
    'resourceSpans' in exportRunsToOtlp(audits)
  );
}

it('gives a value or a named error with any part of a record replaced', () => {
  const odd = fc.constantFrom(
    null,
    '',
    '__proto__',
    'constructor',
    '[{',
    -1.5,
    1e300,
    true,
    [],
    [null],
    {},
    { toString: 1 },
    { type: { toString: 1 } },
  );
  const records = fc.constantFrom(
    createChatTranscript(LEAK_TRANSCRIPT_STEPS),
    ...TRANSCRIPT_FORMAT_SAMPLES.map(([, record]) => record),
  );
  const counts = [];
  const property = fc.property(
    records,
    fc.nat(),
    fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })),
    (record, pick, value) => {
      let count = 0;
      JSON.stringify(record, (_, node) => (count++ >= 0 ? node : undefined));
      let left = pick % count;
      return survives(Buffer.from(JSON.stringify(record, (_, node) => (left-- === 0 ? value : node))), counts);
    },
  );
  fc.assert(property, { seed: 4, numRuns: 1500 });
  expect(counts.filter(Boolean).length).toBeGreaterThan(500);
});
