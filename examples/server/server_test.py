"""Drives the server over loopback, with many clients whose requests fail at once."""

import collections
import concurrent.futures
import json
import re
import socket
import subprocess
import sys
import tempfile
import time
import unittest

SERVER = sys.argv.pop(1)
CLIENTS = 16
REQUESTS = 50

# By a request's id: what it asks, the reply, and the note of the model's.
PROBLEMS = [
    (lambda n: f"embed {64 + n}", "OutOfRangeError: no such token", "running embed"),
    (lambda n: f"detect {5 + n}", "InvalidArgumentError: a box has", "running detect"),
    (lambda n: f"op{n} 1", "UnimplementedError: no operation is named", "running op"),
    (lambda n: f"embed {2000 + n}", "ResourceExhaustedError: the argument is too large", None),
    (lambda n: f"embed {n % 64}", "ok 0.5", None),
]


class Server(unittest.TestCase):
    def connect(self):
        with socket.create_connection(("127.0.0.1", self.port), timeout=60) as connection:
            return connection.makefile("rw")

    def ask(self, client):
        with self.connect() as stream:
            for number in range(client * REQUESTS, (client + 1) * REQUESTS):
                request, reply, _ = PROBLEMS[number % len(PROBLEMS)]
                print(number, request(number), file=stream, flush=True)
                self.assertRegex(stream.readline(), f"^{reply}")

    def say(self, command):
        with self.connect() as stream:
            print(command, file=stream, flush=True)
            return stream.read()

    def test_each_error_has_its_own_requests_note_and_the_groups_are_the_problems(self):
        log = self.enterContext(tempfile.NamedTemporaryFile())
        server = self.enterContext(subprocess.Popen([SERVER], stdout=log))
        self.addCleanup(server.kill)
        lines = self.enterContext(open(log.name))
        while not (port := lines.readline()) and server.poll() is None:
            time.sleep(0.01)
        self.port = int(port)
        with concurrent.futures.ThreadPoolExecutor(CLIENTS) as clients:
            list(clients.map(self.ask, range(CLIENTS)))
        metrics = self.say("metrics")
        self.say("stop")
        self.assertEqual(server.wait(60), 0)

        groups = collections.defaultdict(list)
        for error in map(json.loads, lines):
            *inner, outer = error["notes"]
            number = int(outer.removeprefix("serving request "))
            note = PROBLEMS[number % len(PROBLEMS)][2]
            self.assertEqual(inner, [note + str(number) * (note == "running op")] if note else [])
            self.assertLessEqual(error["exception.stacktrace"].count("\n"), 12)
            groups[error["fingerprint"]].append(number)
        self.assertEqual(
            sorted(map(sorted, groups.values())),
            [list(range(problem, CLIENTS * REQUESTS, len(PROBLEMS))) for problem in range(4)],
        )
        counted = re.findall(r'category="\w+Error",fingerprint="(\w+)"} (\d+)', metrics)
        self.assertEqual(dict(counted), {key: str(len(group)) for key, group in groups.items()})


unittest.main()
