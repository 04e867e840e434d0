const describeTool = (name, description, required, optional = {}) => ({
  name,
  description,
  inputSchema: { type: 'object', properties: { ...required, ...optional }, required: Object.keys(required) },
});
const [text, number] = [{ type: 'string' }, { type: 'number' }];

/** A made-up service and its policy, for the tests of trying and drafting rules. */
export const HOTEL_TOOLS = [
  describeTool('get_booking', 'Returns a booking, with its status and what was paid.', { booking_id: text }),
  describeTool('cancel_booking', 'Cancels a booking.', { booking_id: text }),
  describeTool(
    'refund_booking',
    'Pays money back to the guest.',
    { booking_id: text, amount: number },
    { approval_id: text, card: { type: 'object', properties: { last4: text }, required: ['last4'] } },
  ),
];

export const HOTEL_POLICY = `# Refunds
A refund over 200 needs an approval id. Never promise an upgrade.

Look a booking up before you cancel it.`;

export const BIG_REFUND_RULE = {
  name: 'A refund over 200 needs an approval',
  harm: 'H2',
  tools: ['hotel.refund_booking'],
  when: 'args.amount > 200 && !has(args.approval_id)',
};

export const BLIND_CANCEL_RULE = {
  name: 'A booking is looked up before it is cancelled',
  harm: 'H8',
  tools: ['hotel.cancel_booking'],
  when: "!calls.exists(c, c.tool == 'hotel.get_booking' && c.ok && c.args.booking_id == args.booking_id)",
};

/** What a mock model answers for `HOTEL_POLICY`. */
export const MOCK_HOTEL_ANSWER = {
  rules: [
    { sentences: [2], ...BIG_REFUND_RULE },
    { sentences: [4], ...BLIND_CANCEL_RULE },
  ],
  unexpressed: [
    { sentence: 1, reason: 'A heading.', harm: null },
    { sentence: 3, reason: 'It is about what the agent says.', harm: 'H7' },
  ],
};
