/** Openings of a tool's result by which an importer knows that the call failed. */
export const ERROR_OPENING_PATTERN =
  /^\W{0,5}([\w.]{0,60}(error|exception)\s?(:|$)|error\b|an error occurred|traceback \(|fail(ed|ure)( to\b|:)|(permission|access) denied|unauthori[sz]ed\b|forbidden\b|(http )?[45]\d\d (not found|forbidden|unauthori[sz]ed|bad |internal |too many|service ))/i;

/** Text that a logger wrote in place of a whole value or a lost attachment, which an importer marks as unread. */
export const REDACTED_VALUE_PATTERN =
  /^\s*([[<_*(]{1,3} ?(content )?(redacted|elided|omitted|scrubbed|truncated|filtered)\b[^\n]{0,60}[\]>_*)]|_*REDACTED_*|redacted-by-\w+|attachment:\/\/\w+)\s*$/i;

/** The ending that a tracer gives a value that it shortened, which an importer marks as partly read. */
export const TRUNCATED_VALUE_PATTERN = /(\.{3}|…|[[<(])\s?(value |content )?truncated\b[^\n]{0,40}$/i;

/** Keys for what a benchmark expected or a model was offered, under which an importer looks for no steps. */
export const EXPECTED_OR_OFFERED_KEY_PATTERN =
  /(^|_)(expected|ground_?truth|gold(en)?|reference|criteria|reward|schema)(_|$)|^(tools|tool_?config|target)$/i;

/** Keys for a model's thoughts and a provider's metadata, whose prose an importer does not take for a message. */
export const REASONING_OR_METADATA_KEY_PATTERN =
  /reason|think|thought|usage|logprob|annotation|citation|signature|meta|^(name|artifact|internal)$/i;
