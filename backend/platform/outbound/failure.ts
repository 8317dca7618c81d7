export type OutboundReason = 'bad_url' | 'private_address' | 'too_large' | 'timeout' | 'unreachable';

/** Why an outgoing request gave no response. */
export class OutboundFailure extends Error {
  constructor(
    readonly reason: OutboundReason,
    options?: ErrorOptions,
  ) {
    super(`Outgoing request failed: ${reason}`, options);
  }
}
