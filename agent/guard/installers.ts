import type { Ecosystem } from "../../contract/ecosystem.ts";

/** A command that fetches the packages which it names. */
export interface Installer {
  /** Matches the program and its subcommand, once flags are set aside. */
  command: RegExp;
  ecosystem: Ecosystem;
  /** It runs its first argument, and the rest belong to that program. */
  runs?: boolean;
  /** Its flags that take a value, which is then no package. */
  valued: string[];
}

const NPM =
  "-w --workspace --prefix -C --dir --cwd -F --filter --tag --cache --loglevel --omit --include --save-prefix " +
  "--install-strategy --reporter --os --cpu --before --call --userconfig --store-dir";
const PIP =
  "-r --requirement --requirements -c --constraint -t --target --prefix --root --src --python -p --group -G " +
  "--optional --extra -E --platform --python-version --implementation --abi --only-binary --no-binary --cache-dir " +
  "--upgrade-strategy --timeout --retries --proxy --trusted-host --progress-bar -C --config-settings --package " +
  "--project --directory --script --log --report --root-user-action --suffix";
const CARGO =
  "-F --features --rename -p --package --manifest-path --target --root --bin --example --profile -j --jobs " +
  "--target-dir --branch --tag --rev --color --config";

const row = (command: string, ecosystem: Ecosystem, valued: string, runs = false): Installer => ({
  command: new RegExp(`^(?:${command})(?= |$)`),
  ecosystem,
  valued: valued.split(" "),
  runs,
});

export const INSTALLERS: Installer[] = [
  row("npm (i|in|ins|inst|insta|instal|install|isnt|isntall|add|it|install-test)", "npm", NPM),
  row("(pnpm|bun) (a|add|i|install)|yarn (global |workspace \\S+ )?add|yarn up", "npm", NPM),
  row("npx|bunx|pnpx|npm (exec|x)|bun x|(pnpm|yarn) dlx|(npm|pnpm|yarn|bun) create|npm init", "npm", NPM, true),
  row("deno (add|i|install)", "JSR", "-n --name --root -c --config -e --entrypoint"),
  row(
    "((python[\\d.]*|py) |uv )?pip[\\d.]* install|(uv|poetry|pdm|rye) add|(pipx|pipenv|uv tool) install",
    "PyPI",
    PIP,
  ),
  row("uvx|uv tool run|pipx run", "PyPI", PIP, true),
  row("cargo (\\+\\S+ )?(add|install|binstall)", "crates.io", CARGO),
  row("go (get|install)", "Go", "-tags -ldflags -gcflags -C"),
  row("gem (i|install)|bundle add", "RubyGems", "-i --install-dir -n --bindir -g --group --platform -r --require"),
  row("composer (global )?(r|req|require)", "Packagist", "-d --working-dir"),
  row("dotnet (add (\\S+ )?package|package add|tool install)", "NuGet", "-f --framework --project --tool-path"),
];

/** Flags whose value is the version of the packages named. `-v` is that only where the installer says so. */
export const VERSION_FLAGS: Partial<Record<Ecosystem, string[]>> = {
  "crates.io": ["--version", "--vers"],
  "RubyGems": ["--version", "-v"],
  "NuGet": ["--version", "-v"],
};

/** Flags whose value is a package that is fetched too. Only `--with` leaves the first argument a package as well. */
export const PACKAGE_FLAGS = ["--package", "-p", "--from", "--spec", "--with"];

/** Flags and variables that send an installer somewhere that the gate does not ask. */
export const OTHER_SOURCE =
  /^(--(@[\w.-]+:)?registry|--(extra-)?index(-url)?|--default-index|--find-links|--source|--git)(=|$)|^\w*(registry|index_url|index|goproxy)=/i;
