import type { Result } from '$lib/api';

export type Organization = Result<'organization_detail'>;
export type Rank = Pick<Result<'organization_member_update'>, 'role' | 'classifications'>;
export type Classification = Rank['classifications'][number];
export type Credentials = Result<'organization_token_list'>;
export type Branch = Result<'document_tree'>['entries'][number];
export type Folder = Result<'document_folder'>;
export type DocumentView = Result<'document_view'>;
export type Collection = Result<'collection_stats'>;

/** What became of one file of an upload. */
export interface Uploaded {
  path: string;
  outcome: Result<'document_upload'>['outcome'] | 'skipped' | 'failed';
  message?: string;
  /** The classification that it keeps, where the upload asked for a lower one. */
  kept?: Classification;
}
