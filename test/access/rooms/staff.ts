export default {
  anyBrowser: `
    site_logo site_page`,
  membersReading: `
    my_reports`,
  membersWriting: `
    post_report comment_report`,
  membersInBrowser: `
    token_undo oauth_client_undo undo_reverse undo_view undo_revoked_list`,
  staff: `
    report_list report_resolve post_hide post_restore comment_hide comment_restore post_moderate
    post_merge post_unmerge held_list moderation_counts member_list member_record member_suspend
    member_reinstate sweep_create sweep_undo triage_apply member_clear_profile moderation_choices member_deleted_author
    triage_suggestion_list triage_suggestion_accept triage_suggestion_dismiss
    saved_reply_list saved_reply_save saved_reply_delete triage_counts triage_view triage_decide
    triage_set_aside`,
  triagers: `
    team_overview triage_queue post_triage`,
  admins: `
    group_view
    site_page_texts site_page_save
    site_settings site_update site_logo_upload site_logo_remove member_set_role site_statistics`,
};
