const PROSE = /\.(md|markdown|rst|adoc|asciidoc|txt)$|(^|\/)(readme|licen[cs]e|copying|notice|authors|changelog)$/i;
/** Text files that a build, an installer or a server acts on. */
const READ_BY_MACHINE = /(requirements|constraints|cmake|conanfile|meson_options|robots|runtime|packages).*\.txt$/i;

/** Whether the file is only for people to read. MDX is not, because it can hold code. */
export function isProsePath(path: string): boolean {
  return PROSE.test(path) && !READ_BY_MACHINE.test(path);
}
