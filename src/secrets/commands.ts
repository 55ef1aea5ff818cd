// Programs that take a password after a flag of one letter, which says nothing by itself. Any literal there is one.

/** What parts two arguments, in a shell or in a list of strings. */
const GAP = `(?: {1,4}|["'], ?(?=["']))`;

/** Programs, and what stands right before their password. */
const PASSWORD_FLAGS: readonly [programs: string, flag: string][] = [
  [String.raw`mysql(?!_config)\w{0,8}|mariadb[\w-]{0,8}|7z[arz]?|(?:un|win)?rar`, "-h?p"],
  [String.raw`mongo(?:sh|dump|restore|import|export)?|cqlsh|(?:docker|podman|registry|az|oc|cf) login`, `-p${GAP}`],
  [String.raw`sqlcmd|bcp|(?:un)?zip|ipmitool|mosquitto_[ps]ub`, `-P${GAP}?`],
  ["(?:redis|valkey)-cli", `-a${GAP}`],
  ["ldap(?:search|add|modify|delete|whoami|passwd)", `-w${GAP}`],
];

export const COMMAND_CUES = [
  ...["mysql", "maria", "7z ", '7z"', "7z'", "7z.", "7za", "7zr", "7zz", "rar ", 'rar"', "rar'", "rar.", "mongo"],
  ...["cqlsh", "login", "sqlcmd", "bcp", "zip ", 'zip"', "zip'", "ipmit", "mosqu", "s-cli", "y-cli", "ldap", "sshpass"],
];

const BEFORE_PASSWORD = [
  // Not past the end of the command, since the next one has flags of its own.
  ...PASSWORD_FLAGS.map(([programs, flag]) =>
    String.raw`(?:${programs})(?:\.exe)?(?=["' ])[^\r\n|;&]{0,200}?(?<=[ "'])${flag}`
  ),
  `sshpass${GAP}["']?-p${GAP}?`,
];

/** The password is its first group. A flag that ends its string, as in `"-p", x`, has none glued to it. */
export const COMMAND_PASSWORD = new RegExp(
  String.raw`(?<![\w.-])(?:${BEFORE_PASSWORD.join("|")})["']?([^\s"'\x60,-][^\s"'\x60]{2,})`,
  "g",
);
