// A client of Sign-In with Ethereum, made of viem alone. Given a challenge, it reads Plenum's message and signs its own.
import { privateKeyToAccount } from "viem/accounts";
import { createSiweMessage, parseSiweMessage, validateSiweMessage } from "viem/siwe";

const account = privateKeyToAccount(process.argv[2]);
const challenge = JSON.parse(process.argv[3]);
const answer = async (message) => ({ message, signature: await account.signMessage({ message }) });

const parsed = parseSiweMessage(challenge.message);
const { domain, uri, nonce } = challenge;
const least = { address: account.address, chainId: 1, domain, uri, nonce, version: "1" };
const expirationTime = new Date(challenge.expiresAt);
const notBefore = new Date(0);
const messages = {
  ours: challenge.message,
  least: createSiweMessage(least),
  most: createSiweMessage({
    ...least, scheme: "http", uri: `${uri}sign-in`, statement: "Hello, agents.", expirationTime, notBefore,
    requestId: "7", resources: ["https://example.com/terms", "ipfs://bafy"],
  }),
};

console.log(JSON.stringify({
  valid: validateSiweMessage({ message: parsed, address: account.address, domain, nonce, time: parsed.issuedAt }),
  rebuilt: createSiweMessage(parsed),
  answer: await answer(messages[process.argv[4]]),
}));
