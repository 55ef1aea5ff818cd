const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|e2e|cypress|(?:unit|integration)[-_]?tests?|[^/.]+\.tests?)\//i;

/** Of Gradle, such as `jvmTest` and `androidTest`. */
const TEST_SOURCE_SET = /(?:^|\/)src\/(?:[a-z]\w*Test|testFixtures)\//;

const TEST_FILE_NAMES = [
  /[._-](?:tests?|spec|unittest|e2e|cy|test-d)\.[a-z0-9]+$/i,
  /^(?:tests?|conftest)\.[a-z0-9]+$/,
  /^test[_-]/,
  /[a-z0-9](?:Tests?|TestCase|IT)\.(?:java|kt|cs|php)$/,
  /^Test[A-Z]\w*\.java$/,
  /\.bats$/,
];

/** Whether the conventions of the common test runners make this file a test or a part of one. */
export function isTestPath(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return TEST_FOLDER.test(path) || TEST_SOURCE_SET.test(path) || TEST_FILE_NAMES.some((pattern) => pattern.test(name));
}
