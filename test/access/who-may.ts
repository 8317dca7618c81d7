/** The tokens are an administrator's, so that only the token holds them back. `knowledge` is an organization's, to read. */
export const CALLERS = [
  'visitor',
  'member',
  'moderator',
  'admin',
  'read',
  'docs',
  'full',
  'knowledge',
] as const;

/** What each caller gets, in that order: let in, or the status of the refusal. */
const GROUPS = [
  {
    // Joining, and what is open on any site. Browsers only.
    answers: 'yes yes yes yes 403 403 403 403',
    operations: `
      site_info auth_register auth_login auth_logout email_verify password_forgot password_reset
      site_invitation_check auth_options outside_start outside_finish outside_newcomer outside_register
      board_feed thread_feed sitemap notification_unsubscribe site_logo thread_view thread_watch
      board_view roadmap_view profile_view profile_posts profile_comments workflow_share_view doc_view
      post_search_preview`,
  },
  {
    // Reading the forum
    answers: 'yes yes yes yes yes 403 yes 401',
    operations: `
      post_list comment_list comment_detail post_detail workflow_share_detail workflow_share_payload
      workflow_share_download attachment_download doc_markdown doc_image post_search post_similar
      manual_search tag_list`,
  },
  {
    // Reading the manual
    answers: 'yes yes yes yes yes yes yes 401',
    operations: `
      doc_navigation doc_detail`,
  },
  {
    // Reading one's own things
    answers: '401 yes yes yes yes 403 yes 401',
    operations: `
      me post_my_list my_reactions secret_check post_history comment_history post_following
      notification_list notification_count my_reports`,
  },
  {
    // Writing on the forum
    answers: '401 yes yes yes 403 403 yes 401',
    operations: `
      post_create post_update comment_create comment_update post_support post_set_reaction
      comment_set_like post_accept_answer workflow_share_create attachment_upload post_follow
      notification_read notification_read_all post_report comment_report`,
  },
  {
    // Accounts, credentials, deleting and running an organization: never through a token
    answers: '401 yes yes yes 403 403 403 403',
    operations: `
      account_detail account_update account_export account_delete email_resend email_change
      password_change session_list session_revoke session_revoke_others token_create token_list
      token_rotate token_revoke identity_list identity_unlink consent_detail consent_give consent_refuse
      oauth_client_list oauth_client_revoke post_mark_read markdown_preview attachment_list
      attachment_delete post_revision_erase comment_revision_erase notification_preferences
      notification_set_preferences post_delete comment_delete organization_create organization_list
      organization_detail organization_update organization_delete organization_member_list
      organization_member_update organization_member_remove organization_invite
      organization_invitation_list organization_invitation_withdraw organization_invitations_received
      organization_invitation_preview organization_invitation_accept organization_invitation_decline
      organization_token_create organization_token_list organization_token_rotate
      organization_token_revoke grant_choices collection_create collection_update collection_delete
      connection_key_create collection_document_put collection_documents_add collection_document_remove
      collection_usage collection_export document_folder document_tree document_view document_preview
      document_download document_history document_revision document_move document_delete document_write
      document_upload proposal_list proposal_view proposal_watch proposal_discuss proposal_approve
      proposal_reject doc_suggest import_upload import_list`,
  },
  {
    // Moderating
    answers: '401 403 yes yes 403 403 403 403',
    operations: `
      report_list report_resolve post_hide post_restore comment_hide comment_restore post_moderate
      post_merge post_unmerge held_list moderation_counts member_list member_record member_suspend
      member_reinstate sweep_create sweep_undo audit_list doc_propose_answer`,
  },
  {
    // Administering
    answers: '401 403 403 yes 403 403 403 403',
    operations: `
      site_invitation_create site_invitation_list site_invitation_revoke doc_editable doc_preview
      doc_compare doc_restore doc_remove search_miss_list search_miss_dismiss site_settings site_update
      site_logo_upload site_logo_remove member_set_role site_statistics tag_usage_list tag_describe
      tag_rename tag_remove webhook_list webhook_create webhook_update webhook_rotate webhook_delete
      webhook_deliveries webhook_ping webhook_redeliver`,
  },
  {
    // Maintaining the manual
    answers: '401 403 403 yes 403 yes yes 401',
    operations: `
      doc_list_untranslated doc_revisions doc_upsert`,
  },
  {
    // Reading knowledge. A personal token is at the wrong door.
    answers: '401 yes yes yes 401 401 401 yes',
    operations: `
      knowledge_search concept_list concept_get collection_list collection_stats collection_documents
      collection_outline collection_read collection_search document_read document_read_meta history_verify
      get_proposal_result await_proposal_review`,
  },
  {
    // Proposing and approving knowledge
    answers: '401 yes yes yes 401 401 401 403',
    operations: `
      knowledge_base_create propose_concept update_concept recommend_knowledge ingest_source
      suggest_update import_file start_import get_import suggest_edit reply_to_proposal list_review_queue
      get_review approve_revision reject_revision`,
  },
  {
    // The upload address is its own credential
    answers: 'yes yes yes yes 401 401 401 403',
    operations: `
      import_receive_file`,
  },
];

export const WHO_MAY = new Map(
  GROUPS.flatMap(({ answers, operations }) =>
    operations
      .trim()
      .split(/\s+/)
      .map((name) => [name, answers]),
  ),
);
