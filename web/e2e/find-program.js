// Reads Cargo's JSON messages, and prints the path of the grundy program.
import { text } from "node:stream/consumers";

const lines = (await text(process.stdin)).split("\n").filter((line) => line.startsWith("{"));
const isProgram = ({ target, profile, executable }) => executable && target.name === "grundy" && !profile.test;
console.log(lines.map((line) => JSON.parse(line)).find(isProgram).executable);
