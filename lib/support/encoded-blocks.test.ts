import { expect, it } from 'vitest';
import { decodeReadableBlocks, truncateBlocks } from './encoded-blocks';

it.each(['base64', 'hex'])('decodes a block of %s of many megabytes', (encoding) => {
  const text = 'The parcel is late. '.repeat(500_000);
  expect(decodeReadableBlocks(Buffer.from(text).toString(encoding)).includes(text)).toBe(true);
});

it('takes no ordinary word, name or id for encoded text', () => {
  const text = 'Unfortunately listCustomers gave cus_Qx81LmZp0aTT for order_reference 3f2a9c7be41d80c5.';
  expect(decodeReadableBlocks(text)).toEqual([]);
});

it('cuts only the blocks that are too long', () => {
  expect(truncateBlocks(`See ${'Ab/1'.repeat(10)} and Cd/2Cd/2.`, 12)).toBe('See Ab/1Ab/1Ab/1 and Cd/2Cd/2.');
});
