// How mail programs lay out a reply. Written by hand, after their markup.
export interface Reply {
  /** The writer's paragraphs. */
  words: string[];
  quoted: { text: string; html: string };
}

const [NAME, ADDRESS, SUBJECT] = ['Acme Forum', 'forum@example.com', '[Acme Forum] Export fails'];
const WHO = `${NAME} <${ADDRESS}>`;

export const LANGUAGES = {
  en: {
    gmail: `On Mon, Jan 5, 2026 at 10:00\u202fAM ${WHO} wrote:`,
    apple: `On Jan 5, 2026, at 10:00, ${WHO} wrote:`,
    thunderbird: `On 1/5/26 10:00, ${NAME} wrote:`,
    netease: `At 2026-01-05 10:00:00, "${NAME}" <${ADDRESS}> wrote:`,
    labels: ['From', 'Sent', 'To', 'Subject'],
    date: 'Monday, January 5, 2026 10:00 AM',
    original: 'Original Message',
    phone: 'Sent from my iPhone',
  },
  de: {
    gmail: `Am Mo., 5. Jan. 2026 um 10:00 Uhr schrieb ${WHO}:`,
    apple: `Am 05.01.2026 um 10:00 schrieb ${WHO}:`,
    thunderbird: `Am 05.01.26 um 10:00 schrieb ${NAME}:`,
    netease: `At 2026-01-05 10:00:00, "${NAME}" <${ADDRESS}> wrote:`,
    labels: ['Von', 'Gesendet', 'An', 'Betreff'],
    date: 'Montag, 5. Januar 2026 10:00',
    original: 'Ursprüngliche Nachricht',
    phone: 'Von meinem iPhone gesendet',
  },
  zh: {
    gmail: `${WHO} 于2026年1月5日周一 10:00写道：`,
    apple: `在 2026年1月5日，10:00，${WHO} 写道：`,
    thunderbird: `在 2026/1/5 10:00, ${NAME} 写道:`,
    netease: `在 2026-01-05 10:00:00，"${NAME}" <${ADDRESS}> 写道：`,
    labels: ['发件人', '发送时间', '收件人', '主题'],
    date: '2026年1月5日(星期一) 上午10:00',
    original: '原始邮件',
    phone: '发自我的iPhone',
  },
  ja: {
    gmail: `2026年1月5日(月) 10:00 ${WHO}:`,
    apple: `2026/01/05 10:00、${WHO}のメール:`,
    thunderbird: `${NAME} さんは書きました:`,
    netease: `At 2026-01-05 10:00:00, "${NAME}" <${ADDRESS}> wrote:`,
    labels: ['差出人', '送信日時', '宛先', '件名'],
    date: '2026年1月5日 10:00',
    original: '元のメッセージ',
    phone: 'iPhoneから送信',
  },
};
type Language = (typeof LANGUAGES)['en'];

const escaped = (text: string) => text.replace(/&/g, '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;');
const linked = (text: string) => escaped(text).replace(ADDRESS, `<a href="mailto:${ADDRESS}">${ADDRESS}</a>`);
const divs = (words: string[]) => words.map((each) => `<div>${escaped(each)}</div>`).join('<div><br></div>');
const marked = (text: string) => text.replace(/^/gm, '> ');
const header = ({ labels, date }: Language) =>
  [WHO, date, 'Ann <ann@example.org>', SUBJECT].map((value, at) => [labels[at], value]);
const headerText = (language: Language) =>
  header(language)
    .map((pair) => pair.join(': '))
    .join('\n');
const headerHtml = (language: Language) =>
  header(language)
    .map(([label, value]) => `<b>${label}:</b> ${escaped(value)}`)
    .join('<br>\n');
const plain = (words: string[]) => words.join('\n\n');

export const CLIENTS: Record<string, (reply: Reply, language: Language) => { text: string; html: string }> = {
  Gmail: ({ words, quoted }, { gmail }) => ({
    text: `${plain(words)}\n\n${gmail.replace(/^(.{40,}<)/, '$1\n')}\n\n${marked(quoted.text)}\n\n\n-- \nAnn Lee\nAcme Ltd.`,
    html: `<div dir="ltr">${divs(words)}</div><br><div class="gmail_quote gmail_quote_container"><div dir="ltr" class="gmail_attr">${linked(gmail)}<br></div><blockquote class="gmail_quote" style="margin:0px 0px 0px 0.8ex;border-left:1px solid rgb(204,204,204);padding-left:1ex"><u></u>${quoted.html}</blockquote></div><div><br clear="all"></div><span class="gmail_signature_prefix">-- </span><br><div dir="ltr" class="gmail_signature"><div>Ann Lee</div><div>Acme Ltd.</div></div>`,
  }),
  'Outlook on the web': ({ words, quoted }, language) => ({
    text: `${plain(words)}\n________________________________\n${headerText(language)}\n\n${quoted.text}`,
    html: `<html><head><style>P {margin-top:0}</style></head><body dir="ltr"><div class="elementToProof">${divs(words)}</div><div id="Signature"><p>Ann Lee</p></div><div id="appendonsend"></div><hr style="display:inline-block;width:98%" tabindex="-1"><div id="divRplyFwdMsg" dir="ltr"><font face="Calibri">${headerHtml(language)}</font><div>&nbsp;</div></div><div>${quoted.html}</div></body></html>`,
  }),
  'Outlook for Windows': ({ words, quoted }, language) => ({
    text: `${plain(words)}\n\n-----${language.original}-----\n${headerText(language)}\n\n${quoted.text}`,
    html: `<html xmlns:o="urn:schemas-microsoft-com:office:office"><body><div class=WordSection1>${words.map((each) => `<p class=MsoNormal><span lang=EN-US>${escaped(each)}<o:p></o:p></span></p><p class=MsoNormal><o:p>&nbsp;</o:p></p>`).join('')}<div><div style='border:none;border-top:solid #E1E1E1 1.0pt;padding:3.0pt 0cm 0cm 0cm'><p class=MsoNormal>${headerHtml(language)}<o:p></o:p></p></div></div><p class=MsoNormal><o:p>&nbsp;</o:p></p>${quoted.html}</div></body></html>`,
  }),
  'Apple Mail': ({ words, quoted }, { apple }) => ({
    text: `${plain(words)}\n\n${marked(`${apple}\n\n${quoted.text}`)}\n`,
    html: `<html><body style="overflow-wrap: break-word;">${divs(words)}<br id="lineBreakAtBeginningOfMessage"><div><br><blockquote type="cite"><div>${escaped(apple)}</div><br class="Apple-interchange-newline"><div>${quoted.html}</div></blockquote></div><br></body></html>`,
  }),
  iPhone: ({ words, quoted }, { apple, phone }) => ({
    text: `${plain(words)}\n\n${phone}\n\n${marked(`${apple}\n\n\ufeff${quoted.text}`)}\n`,
    html: `<html><body dir="auto">${words.map(escaped).join('<br><br>')}<br id="lineBreakAtBeginningOfSignature"><div dir="ltr">${phone}</div><div dir="ltr"><br><blockquote type="cite">${escaped(apple)}<br><br></blockquote></div><blockquote type="cite"><div dir="ltr">\ufeff${quoted.html}</div></blockquote></body></html>`,
  }),
  'Thunderbird, writing below': ({ words, quoted }, { thunderbird }) => ({
    text: `${thunderbird}\n${marked(quoted.text)}\n\n${plain(words)}\n\n-- \nAnn Lee\n`,
    html: `<html><body><div class="moz-cite-prefix">${thunderbird}<br></div><blockquote type="cite" cite="mid:1@example.com">${quoted.html}</blockquote>${words.map((each) => `<p>${escaped(each)}</p>`).join('')}<pre class="moz-signature" cols="72">-- \nAnn Lee</pre></body></html>`,
  }),
  'Thunderbird, answering between the lines': ({ words, quoted }, { thunderbird }) => ({
    text: `${words[0]}\n\n${thunderbird}\n${words
      .slice(1)
      .map((each) => `> Which version?\n${each}\n`)
      .join('\n')}\n${marked(quoted.text)}`,
    html: `<p>${escaped(words[0])}</p><div class="moz-cite-prefix">${thunderbird}<br></div>${words
      .slice(1)
      .map((each) => `<blockquote type="cite"><p>Which version?</p></blockquote>${escaped(each)}<br>`)
      .join('')}<blockquote type="cite">${quoted.html}</blockquote>`,
  }),
  'QQ Mail': ({ words, quoted }, language) => {
    const divider = `------------------&nbsp;${language.original === '原始邮件' ? '原始邮件' : 'Original'}&nbsp;------------------`;
    const rows = header(language).map(([label, value]) => [`${label}:`, `&nbsp;${escaped(value)};`]);
    return {
      text: `${plain(words).replaceAll('>', '&gt;')}\n\n\n\n${divider}\n${rows.map((row) => row.join(' '.repeat(90))).join('\n')}\n\n\n${quoted.text}`,
      html: `${divs(words)}<div><sign signid="0"><div>Ann Lee</div></sign></div><div style="position: relative;"><div><br></div><div style="font-size: 12px;font-family: Arial Narrow;">${divider}</div><div style="font-size: 12px;background:#efefef;padding:8px;">${rows.map(([label, value]) => `<div><b>${label}</b>${value}<wbr></div>`).join('')}</div><div><br></div>${quoted.html}</div>`,
    };
  },
  '163': ({ words, quoted }, { netease }) => ({
    text: `${plain(words)}\n\n\n\n\n${netease}\n\n${quoted.text}`,
    html: `<div style="line-height:1.7;font-size:14px">${divs(words)}<div style="position:relative;zoom:1"></div><div id="divNeteaseMailCard"></div><p style="margin: 0;"><br></p><p>${escaped(netease)}</p><blockquote id="isReplyContent" style="PADDING-LEFT: 1ex; BORDER-LEFT: #ccc 1px solid">${quoted.html}</blockquote></div><br><span title="neteasefooter"><p>&nbsp;</p></span>`,
  }),
  '163 Mail Master': ({ words, quoted }, language) => {
    const divider = `---- ${language.original === '原始邮件' ? '回复的原邮件' : 'Replied Message'} ----`;
    return {
      text: `${plain(words)}\n\n${divider}\n${header(language)
        .map((row) => `| ${row.join(' | ')} |`)
        .join('\n')}\n${quoted.text}`,
      html: `${divs(words)}<div class="ntes-mailmaster-quote"><div style="margin-top: 2em">${divider}</div><div><table>${header(
        language,
      )
        .map(([label, value]) => `<tr><td>${label}</td><td>${linked(value)}</td></tr>`)
        .join('')}</table></div>${quoted.html}</div>`,
    };
  },
};
