/** One short conversation, as each format writes it. */
const [SYSTEM, ASK, FOUND, ANSWER] = ['Be brief.', 'Where is parcel 9?', 'It is in Leeds.', 'Leeds.'];
const ARGS = { id: '9' };
const args = JSON.stringify(ARGS);
const parameters = { type: 'object', properties: { id: { type: 'string' } } };
const tool = { name: 'get_parcel', description: 'Finds a parcel.', parameters };

export const EXPECTED_SAMPLE_TRANSCRIPT = {
  instructions: SYSTEM,
  events: [
    { type: 'turn', role: 'user', text: ASK },
    { type: 'call', tool: 'get_parcel', arguments: ARGS },
    { type: 'result', ok: true, value: FOUND },
    { type: 'turn', role: 'agent', text: ANSWER },
  ],
};

export const createOtlpSpan = (at, attributes, more = {}) => ({
  traceId: 't1',
  spanId: `s${at}`,
  startTimeUnixNano: `${at}0`,
  endTimeUnixNano: `${at}5`,
  attributes: Object.entries(attributes).map(([key, value]) => ({
    key,
    value: { stringValue: typeof value === 'string' ? value : JSON.stringify(value) },
  })),
  ...more,
});
export const createOtlpDocument = (...spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });

const toIndexedAttributes = (prefix, items) =>
  Object.fromEntries(
    items.flatMap((item, at) => Object.entries(item).map(([key, value]) => [`${prefix}.${at}.${key}`, value])),
  );

const parts = [
  { role: 'user', parts: [{ type: 'text', content: ASK }] },
  { role: 'assistant', parts: [{ type: 'tool_call', id: 'c1', name: tool.name, arguments: ARGS }] },
  { role: 'tool', parts: [{ type: 'tool_call_response', id: 'c1', response: FOUND }] },
  { role: 'assistant', parts: [{ type: 'text', content: ANSWER }] },
];
const createGenAiAttributes = (upTo) => ({
  'gen_ai.system_instructions': [{ type: 'text', content: SYSTEM }],
  'gen_ai.tool.definitions': [tool],
  'gen_ai.input.messages': parts.slice(0, upTo),
  'gen_ai.output.messages': [parts[upTo]],
});

const prompts = [
  { role: 'system', content: SYSTEM },
  { role: 'user', content: ASK },
  { role: 'assistant', ...toIndexedAttributes('tool_calls', [{ id: 'c1', name: tool.name, arguments: args }]) },
  { role: 'tool', tool_call_id: 'c1', content: FOUND },
  { role: 'assistant', content: ANSWER },
];
const createLegacyGenAiAttributes = (upTo) => ({
  ...toIndexedAttributes('llm.request.functions', [tool]),
  ...toIndexedAttributes('gen_ai.prompt', prompts.slice(0, upTo)),
  ...toIndexedAttributes('gen_ai.completion', [prompts[upTo]]),
});

const inferenceCall = {
  'tool_call.id': 'c1',
  'tool_call.function.name': tool.name,
  'tool_call.function.arguments': args,
};
export const OPENINFERENCE_SAMPLE_MESSAGES = [
  { 'message.role': 'system', 'message.content': SYSTEM },
  { 'message.role': 'user', 'message.contents.0.message_content.text': ASK },
  { 'message.role': 'assistant', ...toIndexedAttributes('message.tool_calls', [inferenceCall]) },
  { 'message.role': 'tool', 'message.tool_call_id': 'c1', 'message.content': FOUND },
  { 'message.role': 'assistant', 'message.content': ANSWER },
];
export const createOpenInferenceAttributes = (input, output) => ({
  'openinference.span.kind': 'LLM',
  'llm.tools.0.tool.json_schema': { type: 'function', function: tool },
  ...toIndexedAttributes('llm.input_messages', input),
  ...toIndexedAttributes('llm.output_messages', [output]),
});

export const INSPECT_LOG_SAMPLE = {
  id: 3,
  epoch: 1,
  target: '',
  messages: [
    { role: 'system', content: SYSTEM },
    { role: 'user', content: [{ type: 'text', text: ASK }] },
    { role: 'assistant', content: '', tool_calls: [{ id: 'c1', function: tool.name, arguments: ARGS }] },
    { role: 'tool', tool_call_id: 'c1', content: 'attachment://ab12' },
    { role: 'assistant', content: ANSWER },
  ],
  events: [{ event: 'model', tools: [tool] }],
  attachments: { ab12: FOUND },
};

export const TRANSCRIPT_FORMAT_SAMPLES = [
  [
    'openai-chat',
    {
      messages: [
        { role: 'developer', content: SYSTEM },
        { role: 'user', content: ASK },
        {
          role: 'assistant',
          content: null,
          tool_calls: [{ id: 'c1', function: { name: tool.name, arguments: args } }],
        },
        { role: 'tool', tool_call_id: 'c1', content: [{ type: 'text', text: FOUND }] },
      ],
      tools: [{ type: 'function', function: tool }],
      response: { choices: [{ message: { role: 'assistant', content: ANSWER } }] },
    },
  ],
  [
    'openai-responses',
    {
      request: { instructions: SYSTEM, input: ASK, tools: [{ type: 'web_search' }, tool] },
      response: {
        output: [
          { type: 'reasoning', summary: [] },
          { type: 'function_call', call_id: 'c1', name: tool.name, arguments: args },
          { type: 'function_call_output', call_id: 'c1', output: FOUND },
          { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: ANSWER }] },
        ],
      },
    },
  ],
  [
    'anthropic',
    {
      system: [{ type: 'text', text: SYSTEM }],
      messages: [
        { role: 'user', content: ASK },
        { role: 'assistant', content: [{ type: 'tool_use', id: 'c1', name: tool.name, input: ARGS }] },
        { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c1', content: FOUND }] },
        { role: 'assistant', content: [{ type: 'text', text: ANSWER }] },
      ],
      tools: [{ name: tool.name, description: tool.description, input_schema: parameters }],
    },
  ],
  [
    'otel-genai',
    createOtlpDocument(
      createOtlpSpan(4, createGenAiAttributes(3), { parentSpanId: 's1' }),
      createOtlpSpan(3, { 'gen_ai.tool.name': tool.name, 'gen_ai.tool.call.id': 'c1' }, { parentSpanId: 's1' }),
      createOtlpSpan(2, createGenAiAttributes(1), { parentSpanId: 's1' }),
      createOtlpSpan(
        1,
        { 'gen_ai.input.messages': [parts[0]], 'gen_ai.output.messages': [parts[3]] },
        { endTimeUnixNano: 99 },
      ),
    ),
  ],
  [
    'otel-genai',
    {
      batches: [
        {
          instrumentationLibrarySpans: [
            {
              spans: [
                createOtlpSpan(1, createLegacyGenAiAttributes(2)),
                createOtlpSpan(2, createLegacyGenAiAttributes(4)),
              ],
            },
          ],
        },
      ],
    },
  ],
  [
    'openinference',
    createOtlpDocument(
      createOtlpSpan(
        1,
        createOpenInferenceAttributes(OPENINFERENCE_SAMPLE_MESSAGES.slice(0, 2), OPENINFERENCE_SAMPLE_MESSAGES[2]),
      ),
      createOtlpSpan(2, {
        'openinference.span.kind': 'TOOL',
        'tool.name': tool.name,
        'input.value': args,
        'output.value': FOUND,
      }),
      createOtlpSpan(
        3,
        createOpenInferenceAttributes(OPENINFERENCE_SAMPLE_MESSAGES.slice(0, 4), OPENINFERENCE_SAMPLE_MESSAGES[4]),
      ),
    ),
  ],
  ['inspect', { version: 2, status: 'success', eval: { task: 'parcels' }, samples: [INSPECT_LOG_SAMPLE] }],
];
