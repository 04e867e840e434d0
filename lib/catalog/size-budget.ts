import { InputError } from '../support/errors';
import { describeCountOverLimit, MAX_EXPANDED_BYTES, MAX_JSON_VALUES, MEGABYTE } from './limits';

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE, LINE_FEED, RETURN] = new TextEncoder().encode('"\\,[{\n\r');

/**
 * Counts the bytes, values and lines of one input, and throws past a limit. Spend before doing the work, so that an
 * oversized input is refused cheaply.
 */
export class InputSizeBudget {
  private values = 0;
  private lines = 0;
  private bytes = 0;

  /** `subject` starts the error message, as in "a.json: it holds". */
  constructor(
    private readonly subject: string,
    private readonly maxBytes = MAX_EXPANDED_BYTES,
    private readonly maxValues = MAX_JSON_VALUES,
  ) {}

  spend(values: number, bytes: number): void {
    this.values += values;
    this.bytes += bytes;
    if (this.bytes > this.maxBytes) this.refuse(this.maxBytes / MEGABYTE, 'MB');
    if (this.values > this.maxValues) this.refuse(this.maxValues, 'values');
    if (this.lines > MAX_JSON_VALUES) this.refuse(MAX_JSON_VALUES, 'lines');
  }

  /** Counts a parsed value and everything in it. Its depth must already be known to be within the limit. */
  spendOn(value: unknown): void {
    this.spend(1, typeof value === 'string' ? value.length : 0);
    if (Array.isArray(value)) for (const item of value) this.spendOn(item);
    else if (typeof value === 'object' && value !== null)
      for (const [key, item] of Object.entries(value)) {
        this.spend(0, key.length);
        this.spendOn(item);
      }
  }

  /**
   * Counts the values in unparsed JSON: one for each comma and opening bracket. Arguments and results are often JSON
   * inside a string, so a string is counted too, from its first bracket on.
   */
  spendOnJson(bytes: Uint8Array): void {
    let [values, isText, isProse] = [0, false, false];
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) isProse = isText = !isText;
      else if (byte === BACKSLASH) at++;
      else if (byte === COMMA) values += isProse ? 0 : 1;
      else if (byte === BRACKET || byte === BRACE) {
        values++;
        isProse = false;
      } else if (byte === LINE_FEED || (byte === RETURN && bytes[at + 1] !== LINE_FEED)) {
        this.lines++;
        isProse = isText = false;
      }
    }
    this.spend(values, bytes.length);
  }

  private refuse(limit: number, things: string): never {
    throw new InputError(`${this.subject} ${describeCountOverLimit(limit, things)}.`);
  }
}
