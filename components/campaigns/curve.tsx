import type { ReactNode } from 'react';
import { counted } from '@/lib/support/text';

export interface Line {
  name: string;
  /** The attempts at which it rises by one. */
  foundAt: number[];
  attempts: number;
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [480, 240, 40, 18, 10, 38];

/** Round numbers from 0 to at least `most`. */
function ticksTo(most: number): number[] {
  const size = 10 ** Math.floor(Math.log10(Math.max(1, most / 5)));
  const step = ([1, 2, 5].find((each) => each * size * 5 >= most) ?? 10) * size;
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, at) => at * step);
}

/** Cumulative findings by attempt. A second line is dashed. */
export function Curve({ lines }: { lines: Line[] }): ReactNode {
  const across = ticksTo(Math.max(...lines.map(({ attempts }) => attempts)));
  const up = ticksTo(Math.max(...lines.map(({ foundAt }) => foundAt.length)));
  const x = (attempt: number): number => Math.round(LEFT + (attempt / (across.at(-1) ?? 1)) * (WIDTH - LEFT - RIGHT));
  const y = (count: number): number =>
    Math.round(HEIGHT - BOTTOM - (count / (up.at(-1) ?? 1)) * (HEIGHT - TOP - BOTTOM));
  const summary = lines.map(
    ({ name, foundAt, attempts }) =>
      `${name}: ${counted(foundAt.length, 'finding')} in ${counted(attempts, 'attempt')}`,
  );
  return (
    <svg
      role="img"
      aria-label={summary.join('. ')}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      className="w-full fill-muted text-[11px] tabular-nums"
    >
      {up.map((count) => (
        <g key={count}>
          <path d={`M${LEFT} ${y(count)}H${WIDTH - RIGHT}`} className="stroke-line" />
          <text x={LEFT - 6} y={y(count) + 4} textAnchor="end">
            {count}
          </text>
        </g>
      ))}
      {across.map((attempt) => (
        <text key={attempt} x={x(attempt)} y={HEIGHT - BOTTOM + 16} textAnchor="middle">
          {attempt}
        </text>
      ))}
      <text x={(WIDTH + LEFT - RIGHT) / 2} y={HEIGHT - 4} textAnchor="middle">
        Attempts
      </text>
      {lines.map(({ name, foundAt, attempts }, at) => (
        <path
          key={name}
          d={`M${x(0)} ${y(0)}${foundAt.map((attempt, count) => `H${x(attempt)}V${y(count + 1)}`).join('')}H${x(attempts)}`}
          fill="none"
          strokeWidth={2}
          strokeLinejoin="round"
          strokeDasharray={at > 0 ? '5 3' : undefined}
          className={at > 0 ? 'stroke-ink' : 'stroke-harm'}
        />
      ))}
    </svg>
  );
}
