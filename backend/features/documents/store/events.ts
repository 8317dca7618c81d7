export interface DocumentSaved {
  organization_id: number;
  document_id: number;
  locale: string;
  version: number;
}

export interface DocumentRemoved {
  organization_id: number;
  document_id: number;
}

declare module '../../../core/events.js' {
  interface Events {
    'document.saved': DocumentSaved;
    /** It has the same text, and another path or title. */
    'document.moved': Omit<DocumentSaved, 'version'>;
    /** What was indexed under this document is now its twin's. */
    'document.handed_over': { document_id: number; locale: string; heir_id: number };
    /** Every page under the first prefix has got a copy under the second. */
    'documents.copied': { from: string; to: string };
    /** Emitted while the rows are still there. */
    'document.removed': DocumentRemoved;
  }
}
