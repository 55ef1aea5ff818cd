// Values that stand under a telling name and are no secret. Masking one would hide what the program does.
import { looksChosen, looksRandom, wordsOf } from "./values.ts";

const oneOf = (words: string) => `(?:${words.trim().split(/\s+/).join("|")})`;

/** A statement's verb, and a word that only its grammar would put after it. */
const QUERY = new RegExp(
  `^\\(?${
    oneOf("select insert update delete drop create alter truncate grant revoke merge replace with")
  }\\b.{0,400}\\b${
    oneOf("from into set where table index database schema user role view function on values")
  }\\b|^(?:select|exec|call|pragma) .{0,400}[(*=@]|^(?:query|mutation|subscription)\\b.{0,100}\\{`,
  "i",
);
const PROGRAM = new RegExp(`^${
  oneOf(`
  node npm npx yarn pnpm bun bunx deno tsx ts-node turbo nx prisma python3? pip poetry uv ruby rake bundle rails php
  composer perl go cargo java mvn gradle dotnet make (?:ba|z)?sh pwsh powershell cmd sudo su env exec eval echo printf
  cat rm cp mv chmod chown curl wget nc ssh git docker kubectl helm terraform aws gcloud az vault op pass gpg openssl
  psql mysql redis-cli`)
} \\S`);
/** A flag, a pipe, a redirection, a path or a script, each as a word of its own. */
const COMMAND_WORD =
  / (?:--?[a-z][\w-]*(?:[ =]|$)|(?:\|\|?|&&|>>?) |[.~]{0,2}\/[\w.]|[\w./-]{1,200}\.(?:[cm]?[jt]s|py|rb|php|sh|ps1|sql)\b)|^[.~]{0,2}\/[\w./-]{1,200} /i;

/** What an option about a password or key is set to. */
const SETTING = new RegExp(
  `^${
    oneOf(`
  never always auto(?:matic)? prompt ask interactive manual (?:en|dis)abled? allow(?:ed)? den(?:y|ied) forbid(?:den)?
  ignored? skip strict lax once preferred mandatory if[-_]?(?:available|needed|present) on[-_](?:demand|request)
  prohibit-password without-password generated? random(?:ly)? env(?:ironment)? keyring keychain stdin masked redacted
  md5 sha-?(?:1|256|512) [bs]crypt argon2(?:id?|d)? pbkdf2 scram-sha-256 plain-?text clear-?text hashed encrypted`)
  }$`,
  "i",
);
const FILE_NAME =
  /^id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?(?:\.pub)?$|^\.env\b[\w.]*$|^[\w./~-]+\.(?:pub|der|cer|pfx|p8|jks|gpg|asc|enc|ya?ml|toml|ini|conf|env|xml|[cm]?[jt]sx?|py|rb|php|sh|sql|html|vue|svg|png)$/i;
/** The word "password" on a form, in the languages that write it in Latin letters. */
const TRANSLATED = new RegExp(
  `^${
    oneOf(`
  Passwort Kennwort Contraseña Contrasenya Senha Palavra-passe Wachtwoord Lösenord Adgangskode Passord Salasana Hasło
  Heslo Geslo Lozinka Jelszó Parol[aă] Parool Şifre Slaptažodis Pasahitza Mot.de.passe Kata.[Ss]andi Mật.khẩu`)
  }[:*]?$`,
  "u",
);

/** First words of a name that asks or says something about a secret, as `require_password` does. */
const PREDICATE = new RegExp(
  `^${
    oneOf(`requires? needs? use allow enable disable is has should can must show hide skip ask prompt remember missing
    invalid incorrect wrong bad weak`)
  }$`,
);
/** A route, a script or a message; and the name of a Kubernetes secret. */
const NAMES_SOMETHING_ELSE = /^(?:reset|forgot|change|rotate|generate)password$|(?:existing|pull|tls|kube)secret$/;

const LANGUAGE = "[a-z]{2,3}(?:[-_][A-Za-z]{2,4}|-419)?";
const TRANSLATION_PATH = new RegExp(
  [
    "(?:^|/)(?:_?locales?|i18n|l10n|translations?)/.*\\.(?:json5?|ya?ml|properties|ini|toml|xml)$",
    `(?:^|/)(?:_?locales?|i18n|l10n|translations?|langs?|languages|messages)/${LANGUAGE}(?:/[^/]+|\\.\\w+)$`,
    "(?:^|/)(?:[a-z]{2}[-_][A-Z]{2}|ar|de|en|es|fr|it|ja|ko|nl|pl|pt|ru|sv|tr|zh)\\.(?:json|ya?ml)$",
    `(?:^|/)(?:[Mm]essages|[Ll]abels|[Ss]trings)(?:[_.]${LANGUAGE})?\\.(?:properties|xml|ya?ml|json)$`,
    "\\.(?:pot?|arb|ftl|strings|xliff?|xlf)$|\\.lproj/",
  ].join("|"),
);

/** A query, a command, a setting, a file's name or a form's label. */
export function isPlainlyNoSecret(value: string): boolean {
  if (value.includes(" ") && (QUERY.test(value) || PROGRAM.test(value) || COMMAND_WORD.test(value))) return true;
  if (value.length > 200) return false;
  return SETTING.test(value) || TRANSLATED.test(value) || (FILE_NAME.test(value) && !looksRandom(value));
}

/** Whether the name, or the file that it is in, makes the value something else unless it looks like a secret. */
export function isDoubtful(name: string, path: string | undefined): boolean {
  const words = wordsOf(name.slice(name.lastIndexOf(".") + 1));
  if (PREDICATE.test(words[0] ?? "") || NAMES_SOMETHING_ELSE.test(words.join(""))) return true;
  return path !== undefined && TRANSLATION_PATH.test(path);
}

export function looksLikeSecret(value: string): boolean {
  return /^[!-~]+$/.test(value) && (looksRandom(value) || (looksChosen(value) && /\d/.test(value)));
}
