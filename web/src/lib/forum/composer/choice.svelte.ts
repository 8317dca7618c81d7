import { api } from '$lib/api';

/** The rich editor or Markdown, for every box on the page. It is kept with the account. */
class Choice {
  rich = $state<boolean>();
  private member?: number;

  async load(member?: number): Promise<void> {
    if (member === this.member) return;
    this.member = member;
    this.rich = undefined;
    this.rich = (await api('editor_choice', {}).catch(() => undefined))?.rich ?? false;
  }

  set(rich: boolean): void {
    this.rich = rich;
    // Offline, it holds for this visit.
    api('editor_choose', { rich }).catch(() => undefined);
  }
}

export const choice = new Choice();
