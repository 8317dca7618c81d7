export default {
  anyBrowser: `
    old_address old_category old_profile`,
};
