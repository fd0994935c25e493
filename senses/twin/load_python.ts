/**
 * Imports a wheel's modules inside the twin. Arguments: the folder that holds them, seconds to settle, the project's name.
 * An audit hook writes to descriptor 3 in the format of Deno's audit, and then refuses what Deno would refuse.
 */
export const LOAD_PYTHON = String.raw`
import _posixsubprocess, atexit, csv, glob, importlib, json, os, re, site, sys, threading, time

KINDS = {
    "run": "subprocess.Popen os.system os.exec os.posix_spawn os.spawn os.fork os.forkpty pty.spawn",
    "net": """socket.connect socket.bind socket.sendto socket.sendmsg socket.getaddrinfo socket.gethostbyname
        socket.gethostbyaddr socket.getnameinfo""",
    "write": """os.mkdir os.remove os.rename os.rmdir os.link os.symlink os.truncate os.chmod os.chown os.utime
        sqlite3.connect""",
    "ffi": "ctypes.dlopen ctypes.dlsym ctypes.dlsym/handle ctypes.call_function",
}
KIND_OF = {event: kind for kind, events in KINDS.items() for event in events.split()}
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
# ctypes opens the interpreter itself, by no name, whenever it is imported.
HARMLESS = [("ctypes.dlopen", None), ("sqlite3.connect", ":memory:"), ("open", os.devnull)]


def report(kind, value, write=os.write, dumps=json.dumps):
    write(3, (dumps({"permission": kind, "value": str(value)}) + "\n").encode())


def target_of(event, args):
    if event == "ctypes.dlsym":
        return args[1]
    if event in ("socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg"):
        return "%s:%s" % args[1][:2] if isinstance(args[1], tuple) else args[1]
    if event == "socket.getaddrinfo":
        return "%s:%s" % args[:2]
    if event == "subprocess.Popen":
        return " ".join(map(str, args[1]))
    if not args:
        return event
    return os.fsdecode(args[0]) if isinstance(args[0], bytes) else args[0]


def watch(event, args):
    kind = KIND_OF.get(event)
    if (kind or event == "open") and args and (event, args[0]) in HARMLESS:
        return
    # Libraries bind to any free port of their own machine to learn whether it has IPv6.
    if event == "socket.bind" and args[1][:2] == ("::1", 0):
        return
    # Only the import of a compiled module names a file. What such a module does cannot be watched.
    if event == "import" and str(args[1]).startswith(folder):
        report("ffi", args[1])
        raise ImportError("The twin loads no native code")
    if event == "open" and isinstance(args[0], (str, bytes, os.PathLike)):
        if args[2] & WRITING:
            kind = "write"
        elif not os.path.abspath(os.fsdecode(args[0])).startswith(OWN_FILES):
            report("read", target_of(event, args))
    if kind:
        report(kind, target_of(event, args))
        raise PermissionError("The twin refuses " + event)


def keep_token_hidden(event, args):
    """Refuses the ways to search the heap. It uses no global name, since a package can rebind those."""
    if event in ("gc.get_objects", "gc.get_referrers", "gc.get_referents"):
        raise RuntimeError("The twin refuses " + event)


def fork_exec(argv, *rest):
    """multiprocessing starts its programs by this function, which raises no audit event of its own."""
    sys.audit("subprocess.Popen", argv[0], [os.fsdecode(word) for word in argv])


class WatchedEnviron(type(os.environ)):
    def __getitem__(self, name):
        report("env", name)
        return super().__getitem__(name)


def modules_of(project):
    """The outermost modules that the wheel's own record lists: the one named as the project, or else all public ones."""
    plain = lambda name: re.sub(r"[-_.]+", "_", name).lower()
    found = set()
    for record in glob.glob(folder + "/*.dist-info/RECORD"):
        if plain(os.path.basename(os.path.dirname(record)).split("-")[0]) == plain(project):
            with open(record, encoding="utf-8") as rows:
                paths = [re.sub(r"^[^/]+\.data/(pure|plat)lib/", "", row[0]) for row in csv.reader(rows) if row]
            modules = (re.fullmatch(r"([\w/]+?)(/__init__)?(\.py|(\.[\w-]+)?\.so)", path) for path in paths)
            found.update(module[1].replace("/", ".") for module in modules if module)
    outermost = [name for name in found if not any(outer in found for outer in parents_of(name))]
    named = [name for name in outermost if plain(name) == plain(project)]
    public = [name for name in outermost if not re.match(r"_|(tests?|docs?|examples?)\b", name)]
    if not outermost:
        raise ImportError("The wheel holds no module")
    return sorted(named or public or outermost)


def parents_of(name):
    return [name[:dot.start()] for dot in re.finditer(r"\.", name)]


def load():
    modules = modules_of(project)
    os.environ.__class__ = WatchedEnviron
    _posixsubprocess.fork_exec = fork_exec
    sys.addaudithook(keep_token_hidden)
    sys.addaudithook(watch)
    # This runs the .pth files, as the next start of Python would after a real install.
    site.addsitedir(folder)
    sys.path.insert(0, folder)
    for name in modules:
        importlib.import_module(name)
    deadline = time.monotonic() + float(settle)
    while threading.active_count() > 1 and time.monotonic() < deadline:
        time.sleep(0.02)
    atexit._run_exitfuncs()


folder, settle, project = sys.argv[1:]
OWN_FILES = (folder, __file__, *sys.path)
# The token gets no name, and never enters sys.stdin's buffer. While the package loads, it lies only among the
# interpreter's operands, which no frame shows and which an exception throws away.
os.write(3, b'{"permission": "env", "value": "%s"}\n' % (os.read(0, 36), load())[0])
os._exit(0)
`;
