export default {
  anyBrowser: `
    doc_view doc_overview doc_address`,
  forumReaders: `
    doc_markdown doc_image doc_contents`,
  manualReaders: `
    doc_navigation doc_detail`,
  admins: `
    doc_editable doc_preview doc_compare doc_restore doc_remove doc_languages
    manual_list manual_create manual_update manual_delete manual_release_delete`,
  manualMaintainers: `
    doc_list_untranslated doc_revisions doc_upsert doc_move manual_release_freeze`,
};
