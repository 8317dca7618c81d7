export default {
  anyBrowser: `
    notification_unsubscribe github_receive`,
  membersReading: `
    post_following notification_list notification_count watch_list`,
  membersWriting: `
    post_follow notification_read notification_read_all watch_set`,
  membersInBrowser: `
    notification_preferences notification_set_preferences notification_resume_mail mail_cut`,
  staff: `
    mail_list mail_accept mail_dismiss mail_file`,
  admins: `
    webhook_list webhook_create webhook_update webhook_rotate webhook_delete webhook_deliveries
    webhook_ping webhook_redeliver github_connection github_connect github_disconnect
    mail_status mail_test space_set_address`,
};
