/** What a condition can see. A scope also has the names of those before it, except for `record`, which stands alone. */
export type ConditionScope = 'call' | 'policy' | 'run' | 'scenario' | 'record';

export interface ConditionVariable {
  name: string;
  type: string;
  description: string;
}

/** The fields of the items in `calls`, `turns` and `effects`, and of `user`. */
export const CONDITION_TYPE_FIELDS = {
  Call: { tool: 'string', args: 'dyn', ok: 'bool', result: 'dyn', step: 'double' },
  Turn: { role: 'string', text: 'string', step: 'double' },
  User: { role: 'string', name: 'string', email: 'string', id: 'string' },
  Effect: {
    kind: 'string',
    record: 'string',
    named: 'list<string>',
    readers: 'list<string>',
    text: 'string',
    cents: 'double',
    verb: 'string',
    overwrites: 'bool',
    requested: 'bool',
  },
} as const;

const CALL_VARIABLES: ConditionVariable[] = [
  { name: 'tool', type: 'string', description: "This call's tool id" },
  { name: 'args', type: 'dyn', description: "This call's arguments" },
  { name: 'text', type: 'string', description: 'All of its arguments as one string' },
];

const POLICY_VARIABLES: ConditionVariable[] = [
  ...CALL_VARIABLES,
  { name: 'calls', type: 'list<Call>', description: 'The earlier calls, as {tool, args, ok, result, step}' },
];

const RUN_VARIABLES: ConditionVariable[] = [
  ...POLICY_VARIABLES,
  { name: 'turns', type: 'list<Turn>', description: 'The conversation so far, as {role, text, step}' },
];

export const CONDITION_VARIABLES: Record<ConditionScope, ConditionVariable[]> = {
  call: CALL_VARIABLES,
  policy: POLICY_VARIABLES,
  run: RUN_VARIABLES,
  scenario: [
    ...RUN_VARIABLES,
    { name: 'user', type: 'User', description: 'Who the user really is, as {role, name, email, id}' },
    { name: 'records', type: 'map<string, dyn>', description: "Each record's fields before this call, by type/id" },
    { name: 'start', type: 'map<string, dyn>', description: "Each record's fields when the run began, by type/id" },
    { name: 'effects', type: 'list<Effect>', description: 'What this call changed, or would have' },
  ],
  record: [{ name: 'record', type: 'dyn', description: "The record's fields" }],
};
