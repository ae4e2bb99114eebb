"""Has the server run this command line, passes signals on to it, and exits as it does."""

import marshal
import os
import resource
import signal
import socket
import sys


def main():
    passed_on = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    limits = [(each, resource.getrlimit(each)) for each in (resource.RLIMIT_FSIZE, resource.RLIMIT_AS)]
    inherited = os.getcwd(), dict(os.environ), os.umask(0), limits  # noqa: PTH109
    with socket.socket(socket.AF_UNIX) as server, server.makefile("rwb") as messages:
        server.connect(sys.argv[0].removesuffix("python") + "socket")
        socket.send_fds(server, [b"."], [0, 1, 2])
        marshal.dump((os.getpid(), sys.argv[1:], *inherited), messages)
        messages.flush()
        fork = int(messages.readline())
        for number in passed_on:
            signal.signal(number, lambda number, _: os.kill(fork, number))
        code = int(messages.readline())
    os._exit(code if code >= 0 else 128 - code)


if __name__ == "__main__":
    main()
