import type { Profile, ToolProfile } from '../../../src/shared/profile';

const reader: ToolProfile = {
  paths: ['path'],
  existing: ['path'],
  label: ['labels.readingPath', 'labels.readPath'],
  reusable: true,
  readsText: true,
};
const lister: ToolProfile = {
  paths: ['path'],
  existing: ['path'],
  label: ['labels.listing', 'labels.listed'],
  lists: 'names',
};

/** The official filesystem server, bundled or added by the user. */
export const filesystem: Profile = {
  servers: ['secure-filesystem-server'],
  foldersTool: 'list_allowed_directories',
  tools: {
    read_file: reader,
    read_text_file: { ...reader, role: 'read-text', brief: { description: 'Read a file.', parameters: ['path'] } },
    read_media_file: {
      role: 'view',
      brief: { description: 'Look at an image.', parameters: ['path'] },
      paths: ['path'],
      existing: ['path'],
      label: ['labels.opening', 'labels.opened'],
      reusable: true,
    },
    read_multiple_files: {
      ...reader,
      paths: ['paths'],
      existing: ['paths'],
      label: ['labels.readingPaths', 'labels.readPaths'],
    },
    write_file: {
      role: 'write',
      brief: { description: 'Write a new text file.', parameters: ['path', 'content'] },
      paths: ['path'],
      label: ['labels.writing', 'labels.wrote'],
      change: 'write',
    },
    edit_file: {
      role: 'edit',
      brief: { description: 'Replace exact text in a file that you have read.', parameters: ['path', 'edits'] },
      paths: ['path'],
      existing: ['path'],
      label: ['labels.editing', 'labels.edited'],
      dryRun: 'dryRun',
      change: 'edit',
    },
    write_document: {
      role: 'write-document',
      brief: { description: 'Write a .docx, .xlsx or .pdf file from Markdown.', parameters: ['path', 'markdown'] },
      paths: ['path'],
      label: ['labels.writing', 'labels.wrote'],
      change: 'write-document',
    },
    edit_document: {
      role: 'edit-document',
      brief: {
        description: 'Change an XLSX (cells, or add_rows by column title) or a DOCX (replace, fields).',
        parameters: ['path', 'sheet', 'cells', 'add_rows', 'replace', 'fields'],
      },
      paths: ['path'],
      existing: ['path'],
      label: ['labels.editing', 'labels.edited'],
      change: 'edit-document',
    },
    create_directory: {
      role: 'mkdir',
      brief: { description: 'Make an empty folder.', parameters: ['path'] },
      paths: ['path'],
      label: ['labels.makingFolder', 'labels.madeFolder'],
      change: 'mkdir',
    },
    list_directory: lister,
    list_directory_with_sizes: {
      ...lister,
      role: 'list',
      brief: { description: 'List a folder, with sizes.', parameters: ['path'] },
    },
    directory_tree: { ...lister, label: ['labels.listingAllOf', 'labels.listedAllOf'], lists: 'tree' },
    move_file: {
      role: 'move',
      brief: { description: 'Move or rename a file.', parameters: ['source', 'destination'] },
      paths: ['source', 'destination'],
      existing: ['source'],
      label: ['labels.movingTo', 'labels.movedTo'],
      change: 'move',
      batch: { tool: 'move_files', list: 'moves' },
    },
    move_files: {
      role: 'move-many',
      brief: {
        description: 'Move or rename: give moves, or a glob pattern with to or group_by. Makes missing folders.',
        parameters: ['moves', 'pattern', 'to', 'group_by'],
      },
      paths: ['folder', 'to', 'moves'],
      existing: ['source'],
      label: ['labels.movingFiles', 'labels.movedFiles'],
      change: 'move-many',
    },
    delete_files: {
      role: 'delete',
      brief: { description: 'Delete files, by paths or a glob pattern.', parameters: ['paths', 'pattern'] },
      paths: ['folder', 'paths'],
      label: ['labels.deletingFiles', 'labels.deletedFiles'],
      change: 'delete',
      batch: { tool: 'delete_files', list: 'paths' },
    },
    search_files: {
      role: 'find',
      brief: { description: 'Find files by name, with a glob such as **/*tax*.', parameters: ['path', 'pattern'] },
      paths: ['path'],
      label: ['labels.lookingFor', 'labels.lookedFor'],
      lists: 'paths',
    },
    get_file_info: { paths: ['path'], existing: ['path'], label: ['labels.inspecting', 'labels.inspected'] },
    list_allowed_directories: { label: ['labels.listingFolders', 'labels.listedFolders'] },
  },
};
