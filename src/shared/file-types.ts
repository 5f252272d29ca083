/** Kinds of file: the folder that each is sorted into, and its extensions. */
const FILE_TYPES = [
  { folder: 'PDFs', extensions: ['pdf'] },
  { folder: 'Documents', extensions: ['doc', 'docx', 'odt', 'rtf', 'pages'] },
  {
    folder: 'Spreadsheets',
    extensions: ['xls', 'xlsx', 'xlsm', 'ods', 'csv', 'tsv', 'numbers'],
  },
  { folder: 'Presentations', extensions: ['ppt', 'pptx', 'odp'] },
  { folder: 'Text', extensions: ['txt', 'md'] },
  {
    folder: 'Images',
    extensions: ['jpg', 'jpeg', 'png', 'gif', 'webp', 'heic', 'svg', 'bmp', 'tif', 'tiff'],
  },
  { folder: 'Audio', extensions: ['mp3', 'wav', 'm4a', 'flac', 'ogg'] },
  { folder: 'Videos', extensions: ['mp4', 'mov', 'mkv', 'avi', 'webm'] },
  { folder: 'Archives', extensions: ['zip', 'rar', '7z', 'tar', 'gz'] },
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

/** Keys and password stores. What Wrenchy looks up by itself goes to the model unasked, so it leaves these out. */
export function isKeyFile(path: string): boolean {
  return /\.(pem|key|p12|pfx|ppk|kdbx|env)$|(^|[\\/])id_(rsa|dsa|ecdsa|ed25519)$/i.test(path);
}

export function withoutExtension(path: string): string {
  return path.replace(/\.\w+$/, '');
}
