import { generateKeyPairSync } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import packet from 'dns-packet';
import { dkimSign } from 'mailauth';
import MailComposer from 'nodemailer/lib/mail-composer';

const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
const key = `v=DKIM1; k=rsa; p=${publicKey.export({ type: 'spki', format: 'der' }).toString('base64')}`;
const RECORDS = {
  'mail._domainkey.customer.example': key,
  'mail._domainkey.other.example': key,
  'customer.example': 'v=spf1 ip4:192.0.2.1 -all',
  'other.example': 'v=spf1 ip4:192.0.2.66 -all',
};
const [NO_SUCH_NAME, SERVER_FAILURE] = [3, 2];

/** Knows the DKIM keys and SPF records of two domains, and fails for `down.example`. */
export async function startDns() {
  const socket = createSocket('udp4').on('message', (query, { port, address }) => {
    const { id, questions = [] } = packet.decode(query);
    const { name, type } = questions[0];
    const answers = type === 'TXT' && RECORDS[name] ? [{ name, type, data: RECORDS[name] }] : [];
    const flags = name.endsWith('down.example') ? SERVER_FAILURE : RECORDS[name] ? 0 : NO_SUCH_NAME;
    socket.send(
      packet.encode({ id, type: 'response', flags: flags | packet.RECURSION_AVAILABLE, questions, answers }),
      port,
      address,
    );
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return {
    env: { STOA_MAIL_DNS_SERVERS: `127.0.0.1:${socket.address().port}` },
    stop: () => void socket.close(),
  };
}

/** Takes what nodemailer does. */
export const aMail = async (fields): Promise<string> =>
  (await new MailComposer({ subject: 'A question', text: 'Hello', ...fields }).compile().build()).toString();

export async function signed(mail: string, signingDomain = 'customer.example') {
  const signature = {
    signingDomain,
    selector: 'mail',
    privateKey: privateKey.export({ type: 'pkcs8', format: 'pem' }),
  };
  return (await dkimSign(mail, { ...signature, signatureData: [signature] })).signatures + mail;
}

/** With the headers that the receiving server adds. */
export const receivedFrom = (client: string, sender: string, mail: string) =>
  `Return-Path: <${sender}>\r\nReceived: from mx.example.com by store.example.com with LMTP id 1\r\n` +
  `Received: from ${client}\r\n\tby mx.example.com with ESMTPS id 2; Mon, 5 Jan 2026 10:00:00 +0000\r\n${mail}`;
