import { SERVER } from "./api/server";
import { start } from "./start";

start(SERVER);
