declare module '../../../core/events.js' {
  interface Events {
    /** The owner of an unverified address took the account over. Whoever made it must keep no way in. */
    'user.reclaimed': { user_id: number };
    /** A member proved the address of an unclaimed account. What that one has goes to them, and then it is deleted. */
    'user.absorbing': { user_id: number; absorbed_id: number };
    /** A newcomer asked for the picture that an outside provider has of them. */
    'user.picture_offered': { user_id: number; url: string };
    /** A moderator or an administrator became a plain member. */
    'user.left_staff': { user_id: number };
    /** A member proved that an account at an outside provider is theirs. */
    'identity.linked': { user_id: number };
  }
}

export {};
