export default {
  triagers: `
    activity_list`,
  anyBrowser: `
    changelog_feed board_feed thread_feed sitemap thread_view thread_watch board_view roadmap_view profile_view
    profile_posts profile_comments workflow_share_view`,
  forumReaders: `
    avatar_download space_list space_detail
    post_list comment_list comment_detail post_detail workflow_share_detail workflow_share_payload
    workflow_share_download attachment_download tag_list milestone_list milestone_detail changelog_list`,
  membersReading: `
    post_my_list my_reactions post_history comment_history workflow_share_preview`,
  membersWriting: `
    poll_save poll_vote
    post_create post_update comment_create comment_update post_support post_set_reaction
    comment_set_like post_accept_answer workflow_share_create attachment_upload`,
  membersInBrowser: `
    post_delete comment_delete comment_stranded_list
    avatar_upload avatar_take avatar_remove
    board_visit board_mark_read
    poll_check poll_close poll_delete
    form_list form_fill
    editor_choice editor_choose editor_open editor_complete
    post_mark_read markdown_preview attachment_list attachment_delete post_revision_erase
    comment_revision_erase`,
  staff: `
    participant_add participant_remove
    milestone_create milestone_update milestone_release milestone_delete
    note_create note_list note_delete`,
  admins: `
    form_save
    space_create space_update space_delete
    tag_usage_list tag_describe tag_rename tag_remove`,
};
