/** A member chooses by topic what is also mailed. */
export const TOPICS = [
  'replies',
  'mentions',
  'follows',
  'watched',
  'status',
  'moderation',
  'reviews',
] as const;
export type Topic = (typeof TOPICS)[number];

/** Each kind's words are `notifications:kind.<kind>`. */
export const TOPIC_OF = {
  reply: 'replies',
  needs_info: 'replies',
  mention: 'mentions',
  participant: 'mentions',
  noted: 'mentions',
  comment: 'follows',
  posted: 'watched',
  filed: 'watched',
  status: 'status',
  released: 'status',
  assigned: 'status',
  answer: 'status',
  your_answer: 'status',
  report_action_taken: 'moderation',
  report_dismissed: 'moderation',
  post_hidden: 'moderation',
  comment_hidden: 'moderation',
  texts_hidden: 'moderation',
  post_approved: 'moderation',
  comment_approved: 'moderation',
  workflow_cleaned: 'moderation',
  reports_waiting: 'moderation',
  confidential: 'moderation',
  held_waiting: 'moderation',
  mail_waiting: 'moderation',
  mail_bounced: 'moderation',
  review_requested: 'reviews',
  proposal_message: 'reviews',
  proposal_decided: 'reviews',
  organization_invitation: 'reviews',
} as const satisfies Record<string, Topic>;

export type NotificationKind = keyof typeof TOPIC_OF;
