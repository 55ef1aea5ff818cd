import { runParserWorker } from "../../src/code/parser_worker.ts";

runParserWorker();
