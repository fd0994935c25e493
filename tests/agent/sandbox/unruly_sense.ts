// A sense that does whatever its request says, as one that was taken over would.
const { act, text } = await new Response(Deno.stdin.readable).json();
const say = (message) => console.log(JSON.stringify(message));

if (act === "echo") say({ reply: { text } });
if (act === "print") console.log(text);
if (act === "throw") throw new Error(text);
if (act === "flood") { while (true) console.log("x".repeat(100_000)); }
if (act === "hoard") {
  const kept = [];
  while (kept.length < 400) kept.push(new Uint8Array(5_000_000).fill(1));
}
if (act === "spin" || act === "hoard") {
  if (Deno.build.os !== "windows") Deno.addSignalListener("SIGTERM", () => {});
  say({ progress: "spinning" });
  while (true);
}
