export default {
  anyBrowser: `
    post_search_preview answer_list answer_feedback`,
  forumReaders: `
    post_search post_similar manual_search`,
  staff: `
    search_miss_list search_miss_dismiss`,
  admins: `
    meaning_status meaning_set`,
};
