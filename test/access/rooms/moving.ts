export default {
  anyBrowser: `
    old_address`,
};
