/** Kinds of file: the folder that each is sorted into, the words that people use for it, and its extensions. */
export const FILE_TYPES = [
  { folder: 'PDFs', words: ['pdf'], extensions: ['pdf'] },
  { folder: 'Documents', words: ['word'], extensions: ['doc', 'docx', 'odt', 'rtf', 'pages'] },
  {
    folder: 'Spreadsheets',
    words: ['spreadsheet', 'excel'],
    extensions: ['xls', 'xlsx', 'xlsm', 'ods', 'csv', 'tsv', 'numbers'],
  },
  { folder: 'Presentations', words: ['presentation', 'slide', 'powerpoint'], extensions: ['ppt', 'pptx', 'odp'] },
  { folder: 'Text', words: ['text'], extensions: ['txt', 'md'] },
  {
    folder: 'Images',
    words: ['image', 'imagen', 'photo', 'picture', 'foto'],
    extensions: ['jpg', 'jpeg', 'png', 'gif', 'webp', 'heic', 'svg', 'bmp', 'tif', 'tiff'],
  },
  { folder: 'Audio', words: ['audio', 'music', 'song'], extensions: ['mp3', 'wav', 'm4a', 'flac', 'ogg'] },
  { folder: 'Videos', words: ['video', 'movie'], extensions: ['mp4', 'mov', 'mkv', 'avi', 'webm'] },
  { folder: 'Archives', words: [], extensions: ['zip', 'rar', '7z', 'tar', 'gz'] },
];

/** In lower case, without its dot. */
export function extensionOf(path: string): string {
  return /[^\\/]\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
}

export function typeFolderOf(path: string): string {
  return FILE_TYPES.find(({ extensions }) => extensions.includes(extensionOf(path)))?.folder ?? 'Other';
}

/** Its text has to be extracted. */
export const isDocument = (path: string): boolean => /^(pdf|docx?|xls[xm]?)$/.test(extensionOf(path));

export const isTable = (path: string): boolean => /^(csv|tsv|xls[xm])$/.test(extensionOf(path));

/** The largest file that is read or attached. */
export const MAX_FILE_BYTES = 50e6;
