import { runParserWorker } from "../../src/code/parse/parser_worker.ts";

runParserWorker();
