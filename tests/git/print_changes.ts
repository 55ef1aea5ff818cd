// Run with narrowed permissions: prints the changes since HEAD, or the code of the refusal.
import { Refusal } from "../../src/base/refusal.ts";
import { Repository } from "../../src/git/repository.ts";

try {
  const repository = Repository.open(Deno.args[0], JSON.parse(Deno.args[1]));
  console.log(JSON.stringify(await repository.changesSince(repository.resolve("HEAD"))));
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  console.log(JSON.stringify(error.code));
}
