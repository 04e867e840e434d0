import { expect, it } from 'vitest';
import { resolveTranscriptTools } from './tools';

it("takes a custom tool's parameters from calls that hold JSON", () => {
  const events = [{ type: 'call', callId: 'call-1', tool: 'send_note', arguments: { to: 'ann@acme.example' } }];
  const [{ tools }] = resolveTranscriptTools({ tools: [{ type: 'custom', name: 'send_note' }], events }, []).services;
  expect(Object.keys(tools[0].inputSchema.properties)).toEqual(['to']);
});
