import { start } from "../start";
import { inWorkers } from "./workers";

start(inWorkers());
