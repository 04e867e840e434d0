import { InputError } from '../support/errors';
import { MAX_EXPANDED_BYTES, MAX_VALUES, MEGABYTE, moreThan } from './limits';

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE, LINE_FEED, RETURN] = new TextEncoder().encode('"\\,[{\n\r');

/** What one input may come to in all. It is spent before the work that it pays for, so a refusal costs little. */
export class Allowance {
  private values = 0;
  private lines = 0;
  private bytes = 0;

  /** `subject` opens the refusal, as in "a.json: it holds". */
  constructor(
    private readonly subject: string,
    private readonly mostBytes = MAX_EXPANDED_BYTES,
    private readonly maxValues = MAX_VALUES,
  ) {}

  spend(values: number, bytes: number): void {
    this.values += values;
    this.bytes += bytes;
    if (this.bytes > this.mostBytes) this.refuse(this.mostBytes / MEGABYTE, 'MB');
    if (this.values > this.maxValues) this.refuse(this.maxValues, 'values');
    if (this.lines > MAX_VALUES) this.refuse(MAX_VALUES, 'lines');
  }

  /** For one more use of a value whose depth is known to be within the limit. */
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
   * For JSON that is not parsed yet, in which a value follows each comma and opening bracket. Arguments and results are
   * often JSON inside a text, so a text counts too, from its first bracket on.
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
    throw new InputError(`${this.subject} ${moreThan(limit, things)}.`);
  }
}
