/** A table's or a column's name as SQL has it. */
export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;
