import { Column } from 'primereact/column';
import { DataTable } from 'primereact/datatable';
import { useMemo, type ReactNode } from 'react';
import { toNumber } from '../../shared/values/decimal';
import { valuesAmong } from '../../shared/values/value';

interface Props {
  label: string;
  columns: string[];
  rows: string[][];
  totals?: string[];
  marked?: number;
  /** What a cell shows, in place of its text. */
  cell?(row: number, column: number): ReactNode;
}

type Keyed = Record<string, string | number | null> & { at: number };

const PAGE_ROWS = 50;

/** Amounts and dates sort by their values, however they are written. */
function keyed(columns: string[], rows: string[][]): { records: Keyed[]; amounts: boolean[] } {
  const records = rows.map((_, at): Keyed => ({ at }));
  const amounts = columns.map((_, column) => {
    const texts = rows.map((cells) => cells[column] ?? '');
    const values = texts.map(valuesAmong(texts));
    const isAmounts = values.filter((value) => value && 'number' in value).length * 2 > texts.filter(Boolean).length;
    values.forEach((value, at) => {
      const number = value && 'number' in value ? toNumber(value.number) : null;
      records[at]![`c${column}`] = isAmounts ? number : value && 'date' in value ? value.date : texts[at] || null;
    });
    return isAmounts;
  });
  return { records, amounts };
}

export function SortableTable({ label, columns, rows, totals, marked, cell }: Props): ReactNode {
  const { records, amounts } = useMemo(() => keyed(columns, rows), [columns, rows]);
  return (
    <DataTable
      value={records}
      dataKey="at"
      size="small"
      removableSort
      cellMemo={false}
      paginator={rows.length > PAGE_ROWS}
      paginatorTemplate="PrevPageLink PageLinks NextPageLink"
      rows={PAGE_ROWS}
      first={Math.floor((marked ?? 0) / PAGE_ROWS) * PAGE_ROWS}
      emptyMessage=" "
      rowClassName={({ at }) => (at === marked ? 'marked' : '')}
      pt={{ table: { 'aria-label': label }, wrapper: { tabIndex: 0 } }}
    >
      {columns.map((title, column) => (
        <Column
          key={column}
          field={`c${column}`}
          header={title || String(column + 1)}
          footer={totals?.[column]}
          sortable
          align={amounts[column] ? 'right' : 'left'}
          body={({ at }: Keyed) => cell?.(at, column) ?? rows[at]?.[column]}
        />
      ))}
    </DataTable>
  );
}
