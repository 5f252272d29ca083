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
export const isDocument = (path: string): boolean =>
  /^(pdf|doc[xm]?|xls[xmb]?|pptx?|od[tsp]|rtf|epub|eml|msg|x?html?|mht(ml)?)$/.test(extensionOf(path));

export const isEditableDocument = (path: string): boolean => /^(doc|xls)[xm]$/.test(extensionOf(path));

/** Its text, if it has any, has to be recognised. */
export const isPictureName = (path: string): boolean => /^(png|jpe?g|tiff?|webp|bmp|gif)$/.test(extensionOf(path));

export const isTable = (path: string): boolean => /^(csv|tsv|xls[xmb]?|ods)$/.test(extensionOf(path));

/** An attached workbook is kept whole, since its text has lost what the table tools need. */
export const keepsBytes = (path: string): boolean => isTable(path) && isDocument(path);

/** What `write_document` writes. The last two hold one chart. */
export const WRITTEN_FORMATS = ['docx', 'xlsx', 'pdf', 'csv', 'html', 'md', 'txt', 'png', 'svg'] as const;

/** The largest file that is read or attached. */
export const MAX_FILE_BYTES = 50e6;

const SECRET_EXTENSIONS =
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|gpg|ovpn|env|kdbx?|psafe3|1pif|1pux|opvault|agilekeychain|keychain(-db)?)$/i;
const SECRET_NAMES =
  /^(id_(rsa|dsa|ecdsa|ed25519)(_[\w-]+)?|credentials(\.(json|csv))?|client_secret.*\.json|secrets\.(json|ya?ml|toml)|logins\.(json|csv)|key[34]\.db|login data|wallet\.dat|_netrc|(.* )?passwords\.(csv|json)|(bitwarden|lastpass)_export.*)$/i;
/** Keynote has the extension of a key, and no key is this large. */
const MAX_KEY_BYTES = 20_000;

/** Whether a path inside a chosen folder is hidden, a key or a password store, or lies in one. */
export function isPrivate(path: string, size = 0): boolean {
  const isSlides = (name: string): boolean => /\.key$/i.test(name) && size > MAX_KEY_BYTES;
  return path
    .split(/[\\/]/)
    .some(
      (name) =>
        /^\.(?!\.?$)/.test(name) || SECRET_NAMES.test(name) || (SECRET_EXTENSIONS.test(name) && !isSlides(name)),
    );
}

export function withoutExtension(path: string): string {
  return path.replace(/\.\w+$/, '');
}
