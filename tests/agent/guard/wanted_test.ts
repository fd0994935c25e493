import { deepEqual } from "assert";
import { wantedBy } from "../../../agent/guard/wanted.ts";

const UNJUDGED = "unjudged";

for (
  const [command, ...expected] of [
    ["npm install -D left-pad @s/b@^2", "npm left-pad", "npm @s/b ^2"],
    ["cd app && sudo -u me npm --prefix web i old@npm:real@1.0.0 | tee log", "npm real 1.0.0"],
    ["pnpm --filter web add a; yarn workspace web add b\nbun add c", "npm a", "npm b", "npm c"],
    [`bash -lc 'echo $(npm i a)'`, "npm a"],
    ["npx -y cowsay hello --registry x", "npm cowsay"],
    ["npx -p typescript@5 tsc", "npm typescript 5"],
    ["npm create vite@latest app", "npm create-vite latest"],
    ["deno add jsr:@std/path npm:zod@4", "JSR @std/path", "npm zod 4"],
    [
      `python3 -m pip install -U "requests[socks]>=2,<3" flask==3.0.0 -r more.txt`,
      "PyPI requests >=2,<3",
      "PyPI flask ==3.0.0",
    ],
    ["uvx -p 3.12 --from httpie --with rich http a.example", "PyPI httpie", "PyPI rich"],
    ["cargo install ripgrep --version 14.0.0 --features pcre2", "crates.io ripgrep 14.0.0"],
    ["go install code.example/kit/...@v1.2.0", "Go code.example/kit v1.2.0"],
    ["gem install rails -v 7.0.0", "RubyGems rails 7.0.0"],
    ["composer require shop/cart:^2 ext-json", "Packagist shop/cart ^2"],
    ["dotnet add App.csproj package Serilog --version 3.0.0", "NuGet Serilog 3.0.0"],
    ["npm install chart.js socket.io", "npm chart.js", "npm socket.io"],
    ["npm install"],
    ["npm ci && npm run install && npm test"],
    ["npm init -y"],
    ["npm i ./lib ../a.tgz file:b"],
    ["pip install -e '.[dev]' -r requirements.txt"],
    ["go install ./cmd/... && cargo install --path ."],
    ["npx own-tool --fix"],
    ['echo npm install a; git commit -m "npm install b" # npm i c'],
    ["npm i $NAME", UNJUDGED],
    ["cat list | xargs npm install", UNJUDGED],
    ["npm i someone/repo", UNJUDGED],
    ["pip install git+https://code.example/a.git", UNJUDGED],
    ["npm i a --registry https://other.example", UNJUDGED],
    ["pip install -i https://other.example a", UNJUDGED],
    ["export PIP_INDEX_URL=https://other.example; pip install a", UNJUDGED],
    ["cargo install --git https://code.example/a", UNJUDGED],
  ]
) {
  Deno.test(`the guard reads ${JSON.stringify(command)}`, () => {
    const wanted = wantedBy(command, (program) => program === "own-tool");
    deepEqual(
      wanted.map(({ ecosystem, name, version = "" }) => name ? `${ecosystem} ${name} ${version}`.trim() : UNJUDGED),
      expected,
    );
  });
}
