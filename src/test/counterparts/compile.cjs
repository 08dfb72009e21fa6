// Prints the deployed code of each contract in Agents.sol, as JSON by name.
const content = require("node:fs").readFileSync(`${__dirname}/Agents.sol`, "utf8");
const settings = { outputSelection: { "*": { "*": ["evm.deployedBytecode.object"] } } };
const input = { language: "Solidity", sources: { "Agents.sol": { content } }, settings };
const output = JSON.parse(require("solc").compile(JSON.stringify(input)));
if (!output.contracts) {
  throw new Error(JSON.stringify(output.errors));
}
const contracts = Object.entries(output.contracts["Agents.sol"]);
console.log(JSON.stringify(Object.fromEntries(contracts.map(([name, { evm }]) => [name, `0x${evm.deployedBytecode.object}`]))));
