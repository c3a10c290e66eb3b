import { csvFormatRows } from 'd3-dsv';

export type Cell = string | number | boolean | null;

/** Spreadsheets run text that starts like a formula. An apostrophe keeps it text. */
const asText = (text: string) => (/^(\s*[=+\-@]|[\t\r\n])/.test(text) ? `'${text}` : text);

function formatCell(cell: Cell): string {
  if (typeof cell === 'number') return String(Number(cell.toPrecision(10)));
  return typeof cell === 'string' ? asText(cell) : String(cell ?? '');
}

/** The first row's keys are the columns. A null is an empty cell, never a zero. */
export function toCsv(rows: readonly Record<string, Cell>[]): string {
  const columns = Object.keys(rows[0] ?? {});
  const cells = [columns, ...rows.map((row) => columns.map((column) => row[column] ?? null))];
  const csv = `${csvFormatRows(cells.map((row) => row.map(formatCell)))}\n`;
  // Excel reads UTF-8 only after a byte-order mark. Some scripts trip over one, so ASCII has none.
  return /[\u0080-\uffff]/.test(csv) ? `\ufeff${csv}` : csv;
}
