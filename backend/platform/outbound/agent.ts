import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { Agent, buildConnector } from 'undici';
import { mayConnect } from './addresses.js';
import { OutboundFailure } from './failure.js';

export { fetch } from 'undici';

/** Checks the very address that each socket connects to, so no redirect or second DNS answer gets round it. */
export function guardedAgent(allowedNetworks: readonly string[]): Agent {
  const connect = buildConnector({ lookup: guardedLookup(allowedNetworks), autoSelectFamily: true });
  return new Agent({
    connect(target, done) {
      // A literal address is never looked up.
      if (isIP(target.hostname) && !mayConnect(target.hostname, allowedNetworks)) {
        done(new OutboundFailure('private_address'), null);
      } else connect(target, done);
    },
  });
}

function guardedLookup(allowedNetworks: readonly string[]): LookupFunction {
  return (hostname, options, done) => {
    lookup(hostname, { ...options, all: true }, (error, answers) => {
      if (error) return done(error, []);
      const allowed = answers.filter(({ address }) => mayConnect(address, allowedNetworks));
      done(allowed.length > 0 ? null : new OutboundFailure('private_address'), allowed);
    });
  };
}
