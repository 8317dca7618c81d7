import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** Passes connections on to a server on loopback, and can fail them as a network does. */
export async function startRelay(address: string) {
  const target = new URL(address);
  const open = new Set<Socket>();
  const silent = new WeakSet<Socket>();
  const relay = {
    url: '',
    /** While set, new connections are taken and never answered. */
    deaf: false,
    /** Is given each piece that a client sends. What it returns is the answer, in place of the server's. */
    intercept: (() => undefined) as (sent: string) => string | undefined,
    /** The connections of this moment stay open, and carry nothing more. */
    silence: () => open.forEach((socket) => silent.add(socket)),
    close() {
      server.close();
      for (const socket of open) socket.destroy();
    },
  };
  const server = createServer((near) => {
    const far = connect(Number(target.port), target.hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      open.add(from);
      if (relay.deaf) silent.add(from);
      from.on('error', () => undefined).on('close', () => silent.has(from) || to.destroy());
      from.on('data', (bytes) => {
        const answer = from === near ? relay.intercept(bytes.toString('latin1')) : undefined;
        if (silent.has(from)) return;
        if (answer) near.end(answer);
        else to.write(bytes);
      });
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  relay.url = Object.assign(new URL(address), { port: (server.address() as AddressInfo).port }).href;
  return relay;
}
