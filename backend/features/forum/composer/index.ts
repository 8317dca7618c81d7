import { feature } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { complete } from './complete.js';
import { chooseEditor, editorChoice, MarkdownWriter, openInEditor } from './editor.js';

export const composer = feature({
  operations: [editorChoice, chooseEditor, openInEditor, complete],
  entities: [MarkdownWriter],
  personalData: {
    editor: (userId) =>
      sql`SELECT user_id AS id, 'markdown' AS chosen FROM markdown_writers WHERE user_id = ${userId}`,
  },
});
