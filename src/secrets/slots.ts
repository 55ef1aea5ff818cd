// Places in a command, a call, an address or a statement that take a password, so that any literal there is one.
import { isPasswordArgument } from "./names.ts";
import { isPlaceholder } from "./values.ts";

/** What each sign stands for in a row, which is otherwise a regular expression. The first that fits counts. */
const SIGNS: readonly [sign: RegExp, pattern: string][] = [
  // What parts two arguments, in a shell or in a list of strings.
  [/ /g, String.raw`(?:["']?(?: |\\\r?\n){1,40}|["'],\s{0,40}\[?(?=["']))["']?`],
  // More arguments, but not past the end of the command, since the next one has flags of its own.
  [/…/g, String.raw`(?:\.exe)?(?=["' ])(?:[^\r\n|;&]|(?<=[\\,]\r?)\r?\n|\r){0,200}?(?<=[\s"'])`],
  // Where the name of a program starts, unless it only names a container, a package or a folder.
  [/¶/g, String.raw`(?<![\w.-]|(?:--name|\x20-p|\bfind)\x20[\w/]{0,40})`],
  // One word of a command.
  [/•/g, String.raw`[^\s"'|;&-][^\s"'|;&]{0,99}`],
  // One argument of a call.
  [/◦/g, String.raw`(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|\([^()]{0,200}\)|\{[^{}]{0,200}\}|[^,(){}"']){1,100},`],
  // The password, as a whole argument of a call, as a command's last argument, as the row's last word, or before more.
  [
    /"§"/g,
    String
      .raw`\s{0,40}(?:b|\[\]byte\(|Some\(|[\w.]{1,30}GetBytes\()?["']([^\s"']{4,200})["'](?=[\s,).]|$)(?!\s{0,9}[+%]| \.)`,
  ],
  [
    /§¬/g,
    String.raw`([^\s"'\x60-][^\s"'\x60]{2,200}?)(?=[;)]{0,3}(?:["'\x60\r\n]|$)|[;)]{1,3}\s|\s(?![a-zA-Z])|\sifname)`,
  ],
  [/§$/g, String.raw`["']?([^\s"'\x60,-][^\s"'\x60]{2,})`],
  [/§/g, String.raw`([^\s"'\x60]{3,200}?)`],
];

function isRealPassword(value: string): boolean {
  return !isPlaceholder(value) && !/^(?:pass(?:word|wd)?|pwd?)$/i.test(value);
}

function slots(cues: string, { needs = "", flags = "", accepts = isRealPassword }, rows: string) {
  const patterns: string[] = [];
  for (const row of rows.trim().split(/\n\s*/)) {
    patterns.push(SIGNS.reduce((text, [sign, pattern]) => text.replace(sign, () => pattern), row));
  }
  const pattern = new RegExp(patterns.join("|"), `dg${flags}`);
  return { kind: "password", cues: cues.split(/\|\s*/), needs, pattern, accepts };
}

const ANY_CASE = { flags: "i" };
const COMMAND = { needs: "-" };
const CALL = { needs: "(", flags: "i", accepts: isPasswordArgument };

// deno-fmt-ignore
export const SLOTS = [
  slots(`mysql|riadb|7z |7z"|7z'|7z.|7za|7zr|7zz|rar |rar"|rar'|rar.|mongo |mongo"|ngosh|godump|gorest|goimp|goexp|cqlsh|twine|r-she|ychai|login |login"|login'|-u |-u"|-u'`, COMMAND, String.raw`
    ¶(?:mysql(?!_config)\w{0,8}|mariadb[\w-]{0,8}|7z[arz]?|(?:un|win)?rar)…-h?p§
    ¶(?:mongo(?:sh|dump|restore|import|export)?|cqlsh|twine|cypher-shell|(?:create|unlock)-keychain|\w{2,20} login)…-p §
    (?<=[\s"'])-u(?<!(?:mysql|mariadb|ctl|sudo|diff|sort|install|mkdir)[^\n|;&]{0,200}) •(?<!\.py) -p (?=[a-zA-Z][^\s/:]{2,200}(?:\s|$))§`),
  slots(`sqlcmd|bcp|zip |zip"|zip'|ipmit|mosqu|s-cli|y-cli|ldap|sshpass|l enc|-Pass|y imp|keyge`, COMMAND, String.raw`
    ¶(?:sqlcmd|bcp|security import|(?:un)?zip|ipmitool|mosquitto_[ps]ub)…-P(?: )?§
    \b(?:(?:redis|valkey)-cli…(?:-a|--pass|AUTH)|ldap(?:search|add|modify|delete|whoami|passwd)…-w) §
    \bssh-keygen…-[NP]\x20(?!""|'')§
    \b(?:sshpass -p(?: )?|openssl enc…-k |[A-Z]\w{1,20}-\w{1,30}…-Password (?![$(]))§`),
  slots("://", { needs: "@" }, String.raw`
    ://[^\s:/"'\x60]{0,128}:(?!\d{0,5}/)([^\s"'\x60]{1,256}?)@(?![^\s/"'\x60@]{0,64}@)(?=[\w[$%{])`),
  slots("slack|scord|mnemonic|phrase", ANY_CASE, String.raw`
    (?:hooks\.slack\.com/(?:services|workflows)|discord(?:app)?\.com/api/webhooks)/([\w/-]{20,})
    (?:mnemonic|(?:seed|recovery)[_\s]?phrase)\w{0,20}["']?\s?[:=(]\s?["']?((?:[a-z]{3,8}\x20){11,23}[a-z]{3,8})\b`),
  slots("snmp-|username |enable |ootpw|h-pas|e-pas", { flags: "m" }, String.raw`
    (?:\bsnmp-server community|(?:username •|enable)…(?:password|secret) 0|\brootpw --plaintext|\bsentinel auth-pass •|\binsecure-password) §
    ^(?:username •(?: privilege •)?|enable) (?:password|secret) §¬`),
  slots("curl|lftp|smbcl|http -|htpas|l pass|reerdp|_passw|secret s|net u|signt|p-bas", {}, String.raw`
    \b(?:curl…(?:-u|--user)|http…-a|lftp…-u|smbclient…-U) [\w.@-]{1,64}[:,%]§
    \b(?:htpasswd -\w{0,4}(?:nb|bn)\w{0,4} •|(?:htpasswd|mosquitto_passwd)(?: -c)? -(?!\w*n)\w{0,4}b\w{0,4}(?: -c)? • •|openssl passwd(?: -(?:[156]|apr1|salt •)){0,2}) §¬
    \bxfreerdp…/p:§
    \b(?:(?:gh|keyvault) secret set…(?:--body|-b|--value)|signtool…/p|poetry config http-basic\.• •|net use…/user:•|net user •(?=.{1,99}/add)) (?!/)§`),
  slots("epass|ypass|pass:|o-Sec|mqctl|qladm|nmcli|mc al|rd pas|in pas|set-|wpa_p", {}, String.raw`
    \x20-(?:(?:-require|(?:src|dest)?(?:store|key))pass |pass(?:in|out)? pass:)§
    ConvertTo-SecureString(?:\x20-String)?\x20(?=["'])§
    "§"\s?\|\s?ConvertTo-SecureString
    \b(?:rabbitmqctl…(?:add_user|change_password) •|(?:mysqladmin|nmcli)…password|mc alias set • • •|wpa_passphrase •|(?:re)?set-\w{1,20}-password) §¬
    /[\w-]{0,30}password(?:.again)? password §`),
  // A command or a directive that sets a name to a value, with no sign between them.
  slots("g set|re set|s set|setx|setenv|i_par|t config|#def", { flags: "im", accepts: isPasswordArgument }, String.raw`
    (?:\b(?:(?:config(?:ure)?|user-secrets) set|git config|setx)|^\s{0,40}(?:setenv|\w{1,7}i_param|#define))(?: --\w{1,20}){0,2} [\w/.:@-]{0,80}(?:password|(?:_|smtp|require)pass|secret(?:_access_key)?|authtoken) ([^\s"'\x60;$-][^\s"'\x60;]{3,200})(?=["'\x60;]|\r?$|\s[&|#/-])`),
  slots("echo |intf ", {}, String.raw`
    \b(?:echo|printf)(?: -[ne])? (?:[\w$-]{1,32}:)?([^\s"'\x60|:]{3,200})["']?\s?(?:\|\s?(?:sudo -S|(?:sudo )?\w{0,9}passwd\b|[^|\n]{1,200}(?:(?:password-|passwd --)stdin|secret create))|>\s?\S{0,200}(?:password|passwd|secret)(?:\.txt)?(?!\S))`),
  slots("word=|pwd=|tkey=|skey=", ANY_CASE, String.raw`
    \b(?:server|host|data\ssource|user(?:\sid|name)?|uid|database|dbname|accountname|endpoint)=[^;\s"'\x60]{1,200}(?:;\x20?|\x20)(?:[\w\x20]{1,30}=[^;\s"'\x60]{0,200};\x20?){0,6}?(?:password|pwd|accountkey|sharedaccesskey)=([^;\s"'\x60,()]{3,})(?=[;\s"'\x60]|$)
    (?:;\x20?|\b(?:user(?:name)?|login|email)=[^\s&]{1,99}&|:\d{2,5},(?:\w{1,30}=\w{1,30},){0,6})(?:password|pwd)=([^;\s"'\x60,()&]{3,})(?=[;,"'\x60&])`),
  slots("sword |fied ", ANY_CASE, String.raw`
    \b(?:identified\s(?:with\s\w{1,40}\s)?by|(?:with|encrypted|login|(?:user|role|-u)\s\S{1,64})\spassword)\s'([^'"\r\n]{3,200})'
    \b(?:user|role)\s\S{1,64}\sidentified\sby\s"?(?!random\b)([^\s"'\x60;]{3,200})"?(?:;|\s(?:default|quota|account)\b)
    \bset\spassword\s(?:for\s\S{1,99}\s)?=\s(?:password\()?'§'`),
  slots("jdbc|qlplus|tcp(|unix(|n >", ANY_CASE, String.raw`
    \bjdbc:[^\s"'\x60]{1,300}?[?&]password=([^\s"'\x60&]{3,})
    \b(?:jdbc:oracle:\w{1,8}:|sqlplus (?:-\w )?)\w{1,64}/§@
    \w:([^\s"'\x60:@]{3,128})@(?:tcp|unix)\(
    >(?<=\b(?:set)?user\s\S{1,64}\son\s(?:>\S{1,200}\s){0,4}>)([^\s"'\x60>&/$]\S{2,200}?)(?=["'\x60]?(?:\s|$))`),
  // A user and a password as one word, under a name that says so.
  slots(`auth |auth:|auth=|auth"|auth'|auth,|ials |ials:|ials=|ials"|ials'|ials,|erpwd|erpass|h_user|n: basic|users=|user.info|y-user|:basic`, { flags: "i", accepts: isPasswordArgument }, String.raw`
    \b(?:basic_auth|basic,)\x20["'][\w.@-]{1,64}["'],"§"
    (?:auth|credentials|userpass|userpwd|auth_users?|_users|user\.info|proxy-user|authorization:\x20basic)["']?(?:[:=,]|\x20=)?(?:[\x20["']{1,4}|(?<==))(?:(?!\w{0,9}(?:type|https?|urn|arn):)[\w.@-]{1,64}:|neo4j/)([^\s"'\x60:/,;()]{4,200})(?=["'\r\n]|$|\x20-)
    _auth=(?:[\w.@-]{1,64}:|neo4j/)§`),
  // A call that logs in or sets a password takes it last, after whose it is.
  slots("login(|auth(|auth=|auth =|signin(|n_in(|inAs(|basic(|cate(|cateA|tication(|onTok|dToken(|sword(|tial(|ials(|ials::|ialsP", CALL, String.raw`
    (?:password|login|sign_?in|auth(?:enticate|entication)?|credentials?(?:provider|::new)?|basic)(?<!\b(?:get|read|load|fetch|find|ask|prompt|is|on|track|show|render|redirect)\w{1,30})(?:as|async|token)?(?:\s?=\s?)?\((?!(?:req|request|ctx|t),\s?["'][^,]{1,200}\))(?:◦){1,4}(?<!\d,|credential\([^()]{0,200}id,)"§"(?:\.\w{1,20}\(\))?(?:,\s?"")?,?\s{0,40}\)`),
  slots("bcrypt|hashp|word_h|h_pas|e_pas|k_pas|kPass|y_pas|yPass|eParser|coder.|jwt.|Hmac(|wifi|oci_|crypt(|noop}", CALL, String.raw`
    (?:bcrypt(?:js)?\.(?:hash|compare|Generate)\w{0,12}|hashpw|(?:hash|make|check|verify)_?password|password_hash|cookieParser|password\(\w{0,20}encoder\.encode|\bcrypt)\("§"
    \{noop\}§(?=["'\s]|$)
    (?:\bjwt\.(?:sign|verify|encode|decode)|AES\.(?:en|de)crypt|createHmac|WiFi\.(?:begin|softAP)|oci_p?connect)\(◦"§"`),
  // Bytes that are given to a call that signs, and characters, which Java keeps for passwords.
  slots(`oCharA|btoa(|yte("|(b"|(b'|ytes(`, CALL, String.raw`
    (?:hmac|sign(?:ed|ing)|secret|symmetric|cookieStore)\w{0,20}(?:\.new)?\((?=b["']|\[\]byte|[\w.]{1,30}GetBytes|"\w{1,99}"\.getBytes)"§"
    (?:store|ks|password)[\w.]{0,20}[(,](?:◦)?"§"\.toCharArray
    \bbtoa\(["'][\w.@-]{1,64}:§["']\)`),
  slots("sqli(|PDO(|lize(|FTP(|FTP_|nAuth(|ruser(|_user(|nect(|nection(|aler(|bind(|client(|smtp(|aSource(|d_s(|pw_set|cate2(|rManager.C|rPass(|Y_CRE", CALL, String.raw`
    (?:\bmysqli|\bPDO|Sequelize|\bFTP(?:_TLS)?|PlainAuth|create_(?:super)?user|(?:sql\w{0,2}|odbc|DBI?|cluster)(?:[._]|->)?connect)\(◦◦"§"
    real_connect\(◦◦◦"§"
    (?:\bconnect|dialer|(?:ftp|ssh|scp)client)\((?=\s{0,40}["'])(?:◦){1,2}\s{0,40}["'][\w.@-]{1,64}["'],"§"
    (?:connect(?:ion)?|dialer|\bbind|smtp)\((?:◦){0,2}\s{0,40}(?:["'](?:[\w.-]{1,64}@|(?:cn|uid)=)[^"'\n]{1,200}["']|[\w$.]{0,30}user(?:name)?),"§"
    (?:getConnection|dataSource|ldap_bind)\(◦◦"§"
    (?:(?:bind_s|pw_set|UserPass|X509Certificate2|userManager\.CreateAsync)\(◦|SECURITY_CREDENTIALS,)"§"`),
  slots(`".equ|" ==|word_h|word =|pwd =|pass =|word :=|pass :=`, { flags: "i", accepts: isPasswordArgument }, String.raw`
    "(?<=[\s(]")§"(?:\.equals\(|\s={2,3}\s)[\w.$]{0,40}(?:password|pwd)(?:\(\))?[\s):]
    '(?<=\{\s?')§'\s?\|\s?password_hash
    ,\s\$?\w{0,20}(?:pass(?:word)?|pwd)\s:?=\s["'][\w.@-]{1,64}["'],"§"`),
];
