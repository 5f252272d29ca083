import { Button } from 'primereact/button';
import { lazy, Suspense, useMemo, type ReactNode } from 'react';
import { describeSource } from '../../shared/citations';
import { t, translated } from '../../shared/i18n';
import {
  markdownOfProduct,
  plainProduct,
  type Product,
  type ResultCell,
  type ResultTable,
} from '../../shared/products';
import { baseName } from '../../shared/text';
import { Icon } from '../common/Icon';
import { SortableTable } from '../common/SortableTable';
import { Markdown } from '../markdown/Markdown';
import { showFile } from '../state/preview';
import { SaveMenu } from './SaveMenu';
import './results.css';

const ChartView = lazy(() => import('./ChartView'));

function CellView({ cell, isFile }: { cell: ResultCell; isFile: boolean }): ReactNode {
  const { text, source, doubt } = cell;
  return (
    <>
      {source ? (
        <Button
          link
          type="button"
          className="cell-link"
          title={describeSource(source)}
          onClick={() => showFile({ ...source, focus: source.text })}
        >
          {isFile ? baseName(text) : text}
        </Button>
      ) : (
        text
      )}
      {doubt && (
        <div className="doubt">
          <Icon name="exclamation-triangle" /> {translated(cell, 'doubt')}
        </div>
      )}
    </>
  );
}

function TableView({ table: { columns, rows, totals } }: { table: ResultTable }): ReactNode {
  const texts = useMemo(() => rows.map((cells) => cells.map(({ text }) => text)), [rows]);
  const cell = (row: number, column: number): ReactNode => {
    const own = rows[row]?.[column];
    return own && <CellView cell={own} isFile={column === 0} />;
  };
  return (
    <SortableTable
      label={t('common.result')}
      columns={columns.with(0, t('documents.file'))}
      rows={texts}
      totals={totals?.with(0, t('documents.total'))}
      cell={cell}
    />
  );
}

/** A table, a chart or a text that a call has made, or is still making. */
export default function ProductView({ product, isGrowing }: { product: Product; isGrowing: boolean }): ReactNode {
  const { chart, table, markdown = '' } = product;
  return (
    <div className="product card">
      <Suspense>
        {chart ? (
          <ChartView chart={chart} />
        ) : table ? (
          <TableView table={table} />
        ) : (
          <Markdown text={markdown} streaming={false} maths={false} />
        )}
      </Suspense>
      {!isGrowing && (
        <div className="row product-actions">
          <SaveMenu
            label={chart ? t('documents.saveChart') : t('documents.saveResult')}
            formats={chart ? ['png', 'svg', 'xlsx'] : table ? ['xlsx', 'csv'] : []}
            markdownFor={(format) =>
              format === 'md' ? plainProduct(product) : markdownOfProduct(product, { withTotals: format !== 'csv' })
            }
          />
        </div>
      )}
    </div>
  );
}
