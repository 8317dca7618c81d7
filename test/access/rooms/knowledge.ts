export default {
  manualSuggesters: `
    doc_suggest`,
  membersInBrowser: `
    organization_create organization_list organization_detail organization_update organization_delete
    organization_member_list organization_member_update organization_member_remove organization_invite
    organization_invitation_list organization_invitation_withdraw organization_invitations_received
    organization_invitation_preview organization_invitation_accept organization_invitation_decline
    organization_token_create organization_token_list organization_token_rotate
    organization_token_revoke grant_choices collection_create collection_update collection_delete
    connection_key_create collection_document_put collection_documents_add collection_document_remove
    collection_usage collection_export document_folder document_tree document_view document_preview
    document_download document_history document_revision document_move document_delete document_write
    document_upload proposal_list proposal_view proposal_watch proposal_discuss proposal_approve
    proposal_approve_many proposal_reject import_upload import_list`,
  staff: `
    doc_propose_answer`,
  knowledgeReaders: `
    knowledge_search concept_list concept_get collection_list collection_stats collection_documents
    collection_outline collection_read collection_search document_read document_read_meta history_verify
    get_proposal_result await_proposal_review`,
  knowledgeWriters: `
    knowledge_base_create propose_concept update_concept recommend_knowledge ingest_source
    suggest_update import_file start_import get_import suggest_edit reply_to_proposal list_review_queue
    get_review approve_revision reject_revision`,
  uploadAddress: `
    import_receive_file`,
};
