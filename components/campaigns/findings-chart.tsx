import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import { formatCount } from '@/lib/support/text';

export interface FindingsChartSeries {
  name: string;
  /** The attempt numbers at which a new finding appeared. */
  foundAt: number[];
  attempts: number;
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [480, 240, 40, 18, 10, 38];

/** An axis from 0 to a round number that is at least `most`. Its ticks are whole numbers. */
function createAxis(most: number, range: [number, number]): [scale: (value: number) => number, ticks: number[]] {
  const end = Math.max(most, 1);
  const count = Math.min(end, 4);
  const scale = scaleLinear().domain([0, end]).rangeRound(range).nice(count);
  return [scale, scale.ticks(count)];
}

/** Cumulative findings by attempt. A second line is dashed. */
export function CumulativeFindingsChart({ lines }: { lines: FindingsChartSeries[] }): ReactNode {
  const [x, across] = createAxis(Math.max(...lines.map(({ attempts }) => attempts)), [LEFT, WIDTH - RIGHT]);
  const [y, up] = createAxis(Math.max(...lines.map(({ foundAt }) => foundAt.length)), [HEIGHT - BOTTOM, TOP]);
  const summary = lines.map(
    ({ name, foundAt, attempts }) =>
      `${name}: ${formatCount(foundAt.length, 'finding')} in ${formatCount(attempts, 'attempt')}`,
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
