// A condition that is half typed does not parse, so these read just enough of its text.

/** The text with the inside of each string blanked, and where a string starts that is still open at its end. */
export function maskStrings(source: string): { masked: string; openQuote?: number } {
  let masked = '';
  let openQuote: number | undefined;
  let isEscaped = false;
  for (const [at, character] of source.split('').entries()) {
    const isInside: boolean = openQuote !== undefined && (isEscaped || character !== source[openQuote]);
    isEscaped = isInside && !isEscaped && character === '\\';
    if (!isInside && /['"]/.test(character)) openQuote = openQuote === undefined ? at : undefined;
    masked += isInside ? ' ' : character;
  }
  return { masked, openQuote };
}

function findOpeningBracket(masked: string, closing: number): number {
  let depth = 0;
  for (let at = closing; at >= 0; at--) {
    if (/[)\]]/.test(masked.charAt(at))) depth++;
    if (/[([]/.test(masked.charAt(at)) && --depth === 0) return at;
  }
  return 0;
}

/** The steps of the expression that ends at `end`: `a.filter(…)[0]['b']` gives `a`, `filter()`, `0` and `b`. */
export function readChainBefore(source: string, masked: string, end: number): string[] {
  const steps: string[] = [];
  for (let at = end; at > 0; ) {
    const last = masked[at - 1];
    const open = last === ']' || last === ')' ? findOpeningBracket(masked, at - 1) : at;
    if (last === ']') {
      steps.unshift(source.slice(open + 1, at - 1).replace(/^['"]|['"]$/g, ''));
      at = open;
      continue;
    }
    const [link = '', name = ''] = masked.slice(Math.max(0, open - 150), open).match(/(?:\s*\.\??)?(\w*)$/) ?? [];
    steps.unshift(last === ')' ? `${name}()` : name);
    if (link === name) break;
    at = open - link.length;
  }
  return steps;
}

/** The macros whose brackets are still open, outermost first, with where the list that each goes through ends. */
export function findOpenLoops(masked: string): { variable: string; listEnd: number }[] {
  const open: number[] = [];
  for (const { 0: bracket, index } of masked.matchAll(/[()]/g)) bracket === '(' ? open.push(index) : open.pop();
  const loops = masked.matchAll(/\s{0,20}\.(?:exists|exists_one|all|filter|map)\(\s{0,20}(\w{1,100})\s{0,20},/g);
  return [...loops].flatMap(({ 0: whole, 1: variable = '', index }) =>
    open.includes(index + whole.indexOf('(')) ? { variable, listEnd: index } : [],
  );
}
