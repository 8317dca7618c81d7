import ipaddr from 'ipaddr.js';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** Whether the server may connect to an IP address: a public one, or one in the operator's networks. */
export function mayConnect(address: string, allowedNetworks: readonly string[]): boolean {
  const ip = destinationOf(address);
  return isPublic(ip) || allowedNetworks.some((network) => isWithin(ip, network));
}

/** Whether a setting names a network, such as `10.0.0.0/8`. */
export function isNetwork(text: string): boolean {
  return ipaddr.isValidCIDR(text);
}

// An IPv4 address wrapped in IPv6, mapped or through NAT64, is judged as the address inside.
function destinationOf(address: string): ipaddr.IPv4 | ipaddr.IPv6 {
  const ip = ipaddr.process(address);
  return ip.range() === 'rfc6052' ? ipaddr.fromByteArray(ip.toByteArray().slice(12)) : ip;
}

function isPublic(ip: ipaddr.IPv4 | ipaddr.IPv6): boolean {
  return ip.range() === 'unicast' && (ip.kind() === 'ipv4' || ip.match(GLOBAL_IPV6));
}

function isWithin(ip: ipaddr.IPv4 | ipaddr.IPv6, network: string): boolean {
  const range = ipaddr.parseCIDR(network);
  return range[0].kind() === ip.kind() && ip.match(range);
}
