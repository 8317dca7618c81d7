import type { Result } from '$lib/api';

export type PageView = Result<'doc_view'>;
export type ManualSection = PageView['sections'][number];
export type Switches = PageView['switches'];
export type Editable = Result<'doc_editable'>;
