export default {
  anyBrowser: `
    auth_register auth_login auth_logout email_verify password_forgot password_reset
    site_invitation_check auth_options outside_start outside_finish outside_newcomer outside_register
    auth_two_step account_link_check group_list`,
  membersReading: `
    me secret_check`,
  membersInBrowser: `
    account_detail account_update account_export account_delete email_resend email_change
    password_change session_list session_revoke session_revoke_others token_create token_list
    token_rotate token_revoke identity_list identity_unlink consent_detail consent_give consent_refuse
    oauth_client_list oauth_client_revoke two_step_detail two_step_begin two_step_confirm
    two_step_cancel two_step_renew_codes two_step_turn_off`,
  staff: `
    group_member_list`,
  admins: `
    group_create group_update group_delete group_member_add group_member_remove
    site_invitation_create site_invitation_list site_invitation_revoke`,
};
