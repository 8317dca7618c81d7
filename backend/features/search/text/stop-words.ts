/** Words that say nothing of a subject. They count only inside quotes, or when a query has no others. */
export const STOP_WORDS = new Set(
  `a an and are as at be been but by can could did do does for from had has have how i if in into is it its me
   my of on or our s should so t than that the their them then there these they this to was we were what when
   where which while who why will with would you your`.split(/\s+/),
);

/** Chinese particles, pronouns and question words. They also occur inside words, so they only weigh less. */
export const FUNCTION_CHARACTERS = /[的了吗呢吧啊呀么我你是在和就都也这那个请怎什为如何]/;

/** Words of asking and of small talk. A manual seldom has them, which would make them look like the subject. */
export const ASKING_WORDS = `about achieve actually after again all also am any anybody anyone anything anyway because
  before being best both come currently describe different doing done during each either else even ever every explain
  few find first get give given go going good got happen he hello help her here hi him his however just keep kind
  kindly know let like look made make many may maybe mean might more most much must need no not now once one only
  other out over please possible procedure really same say see seem several she some somebody someone something
  specific step still such suppose sure take tell thank thing think those through too try under understand up us use
  user very via want way well whether wish without wonder work yet`;
