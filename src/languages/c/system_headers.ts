/** Of C, POSIX, glibc and Windows, without ".h". Projects often have a file of their own with one of these names. */
const NAMES = new Set(
  `aio alloca ar assert byteswap complex conio cpio cpuid crypt ctype direct dirent dlfcn elf endian err errno error
  execinfo fcntl features fenv float fmtmsg fnmatch fts ftw getopt glob grp iconv ifaddrs immintrin intrin inttypes io
  iso646 langinfo libgen libintl limits link locale malloc math memory monetary mqueue netdb paths poll process pthread
  pty pwd regex resolv sched search semaphore setjmp shadow signal spawn stdalign stdarg stdatomic stdbit stdbool stddef
  stdint stdio stdlib stdnoreturn string strings syscall sysexits syslog tar tchar termios tgmath threads time uchar
  ucontext ulimit unistd utime utmp utmpx wait wchar wctype windows winsock winsock2 wordexp ws2tcpip`.split(/\s+/),
);
const FOLDERS = /^(?:sys|arpa|netinet|linux|asm|bits|mach|machine)\/|^net\/(?:if\w*|route|ethernet)\.h$/;

/** Libraries whose headers are customarily included in quotes. */
const LIBRARIES = /^(?:gtest|gmock|benchmark|catch2|absl|boost|google|openssl|pybind11|llvm|clang)\/|^Python\.h$/;

/** Whether it is to be expected that the project lacks this header. */
export function isExternalHeader(name: string): boolean {
  return LIBRARIES.test(name) || isSystemHeader(name);
}

/** The headers of C++ are those without an extension or a folder. */
export function isSystemHeader(name: string): boolean {
  return FOLDERS.test(name) || !/[./]/.test(name) || (name.endsWith(".h") && NAMES.has(name.slice(0, -2)));
}
