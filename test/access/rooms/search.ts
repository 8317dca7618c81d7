export default {
  anyBrowser: `
    post_search_preview`,
  forumReaders: `
    post_search post_similar manual_search`,
  admins: `
    search_miss_list search_miss_dismiss meaning_status meaning_set`,
};
