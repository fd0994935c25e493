import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { CLI_ARGS } from "./cli.ts";

/**
 * The SDK's own client on a real server, with its tools listed so that it validates each answer. `answer` plays the
 * person whom the server asks. `command` replaces the whole command line. Declare it with `await using`.
 */
export async function mcpClient(
  { args = [], env = {}, cwd, answer, command = [Deno.execPath(), ...CLI_ARGS, "mcp", ...args] } = {},
) {
  const client = new Client({ name: "test", version: "1" }, {
    capabilities: answer ? { elicitation: { form: {} } } : {},
  });
  if (answer) client.setRequestHandler(ElicitRequestSchema, ({ params }) => answer(params.message));
  const transport = new StdioClientTransport({
    command: command[0],
    args: command.slice(1),
    env: { ...Deno.env.toObject(), VOYAGER_NO_CACHE: "1", INIT_CWD: "", ...env },
    cwd,
  });
  await client.connect(transport);
  return {
    pid: transport.pid,
    tools: (await client.listTools()).tools,
    call: (name, args, options) =>
      client.callTool({ name, arguments: args }, undefined, { timeout: 300_000, ...options }),
    [Symbol.asyncDispose]: () => client.close(),
  };
}
