import type { ReactNode } from 'react';

/** The first column names the row, and the others hold figures. */
export const NumericTable = ({ columns, children }: { columns: string[]; children: ReactNode }): ReactNode => (
  <table className="w-full tabular-nums [&_tbody_tr]:border-t [&_tr>*:first-child]:pl-0 [&_tr>*:first-child]:text-left [&_tr>*]:py-1.5 [&_tr>*]:pl-4 [&_tr>*]:text-right [&_tbody_th]:font-normal [&_td]:whitespace-nowrap">
    <thead>
      <tr className="text-muted text-xs *:font-medium">
        {columns.map((name) => (
          <th key={name} scope="col">
            {name}
          </th>
        ))}
      </tr>
    </thead>
    <tbody>{children}</tbody>
  </table>
);

/** A left-aligned table with one row for each item of a list. */
export const ListTable = ({ columns, children }: { columns: string[]; children: ReactNode }): ReactNode => (
  <table className="w-full">
    <thead>
      <tr className="text-left text-muted text-xs *:px-3 *:py-2 *:font-medium">
        {columns.map((name) => (
          <th key={name}>{name}</th>
        ))}
      </tr>
    </thead>
    <tbody>{children}</tbody>
  </table>
);
