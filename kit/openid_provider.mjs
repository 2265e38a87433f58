// Runs oidc-provider, an independent OpenID provider, on loopback with its own sign-in pages.
// Its one argument is a JSON file with the port, the client, and the people by their subjects.

import { generateKeyPairSync, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import Provider from "oidc-provider";

const read = () => JSON.parse(readFileSync(process.argv[2], "utf8"));
const { port, client, bareIdTokens } = read();
const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });

const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [client],
  jwks: { keys: [privateKey.export({ format: "jwk" })] },
  cookies: { keys: [randomUUID()] },
  pkce: { required: () => true },
  claims: { openid: ["sub"], email: ["email", "email_verified", "hd"], profile: ["name"] },
  conformIdTokenClaims: bareIdTokens,
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...read().people[sub] }) }),
});
provider.listen(port, "127.0.0.1");
