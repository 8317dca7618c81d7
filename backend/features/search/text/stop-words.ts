/** Words that say nothing of a subject. They count only inside quotes, or when a query has no others. */
export const STOP_WORDS = new Set(
  `a an and are as at be been but by can could did do does for from had has have how i if in into is it its me
   my of on or our s should so t than that the their them then there these they this to was we were what when
   where which while who why will with would you your`.split(/\s+/),
);

/** Chinese particles, pronouns and question words. They also occur inside words, so they only weigh less. */
export const FUNCTION_CHARACTERS = /[的了吗呢吧啊呀么我你是在和就都也这那个请怎什为如何]/;
