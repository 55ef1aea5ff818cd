const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|e2e|cypress|(?:unit|integration)[-_]?tests?|[^/.]+\.tests?)\//i;

const TEST_FILE_NAMES = [
  /[._-](?:tests?|spec|unittest|e2e|cy|test-d)\.[a-z0-9]+$/i,
  /^(?:tests?|conftest)\.[a-z0-9]+$/,
  /^test[_-]/,
  /[a-z0-9](?:Tests?|TestCase|IT)\.(?:java|cs|php)$/,
  /^Test[A-Z]\w*\.java$/,
  /\.bats$/,
];

/** Whether the conventions of the common test runners make this file a test or a part of one. */
export function isTestPath(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return TEST_FOLDER.test(path) || TEST_FILE_NAMES.some((pattern) => pattern.test(name));
}
