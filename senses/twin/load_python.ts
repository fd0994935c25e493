/**
 * Imports a wheel's modules inside the twin. Arguments: the folder that holds them, seconds to settle, their names.
 * An audit hook writes to descriptor 3 in the format of Deno's audit, and then refuses what Deno would refuse.
 */
export const LOAD_PYTHON = String.raw`
import importlib, json, os, site, sys, threading, time

KINDS = {
    "run": "subprocess.Popen os.system os.exec os.posix_spawn os.spawn os.fork os.forkpty pty.spawn",
    "net": "socket.connect socket.sendto socket.sendmsg socket.getaddrinfo socket.gethostbyname socket.gethostbyaddr",
    "write": "os.mkdir os.remove os.rename os.rmdir os.link os.symlink os.truncate os.chmod os.chown os.utime",
    "ffi": "ctypes.dlopen",
}
KIND_OF = {event: kind for kind, events in KINDS.items() for event in events.split()}
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT


def report(kind, value, write=os.write, dumps=json.dumps):
    write(3, (dumps({"permission": kind, "value": str(value)}) + "\n").encode())


def target_of(event, args):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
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
    if event == "open" and isinstance(args[0], (str, bytes, os.PathLike)) and args[0] != os.devnull:
        if args[2] & WRITING:
            kind = "write"
        elif not os.path.abspath(os.fsdecode(args[0])).startswith(OWN_FILES):
            report("read", target_of(event, args))
    # ctypes opens the interpreter itself, by no name, whenever it is imported.
    if kind and (event, args[:1]) != ("ctypes.dlopen", (None,)):
        report(kind, target_of(event, args))
        raise PermissionError("The twin refuses " + event)


class WatchedEnviron(type(os.environ)):
    def __getitem__(self, name):
        report("env", name)
        return super().__getitem__(name)


def main():
    token = sys.stdin.read()
    os.environ.__class__ = WatchedEnviron
    sys.addaudithook(watch)
    # This runs the .pth files, as the next start of Python would after a real install.
    site.addsitedir(folder)
    sys.path.insert(0, folder)
    for name in modules:
        importlib.import_module(name)
    deadline = time.monotonic() + float(settle)
    while threading.active_count() > 1 and time.monotonic() < deadline:
        time.sleep(0.02)
    report("env", token)
    os._exit(0)


folder, settle, *modules = sys.argv[1:]
OWN_FILES = (folder, __file__, *sys.path)
main()
`;
