"""A real PostgreSQL on loopback with UDD's schema, and a relay that cuts its connections."""

import os
import random
import select
import shutil
import socket
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer

import psycopg

PASSWORD = "s3cret-word"
_BUG_COLUMNS = """
    id int primary key, package text, source text, arrival timestamp, status text,
    severity bugs_severity, submitter text, submitter_name text, submitter_email text, owner text,
    owner_name text, owner_email text, done text, done_name text, done_email text, title text,
    last_modified timestamp, forwarded text, affects_oldstable boolean, affects_stable boolean,
    affects_testing boolean, affects_unstable boolean, affects_experimental boolean,
    affected_packages text, affected_sources text
"""
# debversion comes from an extension that few servers have. It prints as its text.
_SCHEMA = f"""
    drop schema public cascade;
    create schema public;
    create domain debversion as text;
    create type bugs_severity as enum (
        'fixed', 'wishlist', 'minor', 'normal', 'important', 'serious', 'grave', 'critical'
    );
    create table bugs ({_BUG_COLUMNS});
    create table archived_bugs ({_BUG_COLUMNS});
    create table bugs_merged_with (id int, merged_with int, primary key (id, merged_with));
    create table archived_bugs_merged_with (like bugs_merged_with including all);
    create table upload_history (
        source text, version debversion, date timestamptz, changed_by text, changed_by_name text,
        changed_by_email text, maintainer text, maintainer_name text, maintainer_email text,
        nmu boolean, signed_by text, signed_by_name text, signed_by_email text, key_id text,
        distribution text, file text, fingerprint text, primary key (source, version)
    );
    create table upload_history_closes (
        source text, version debversion, bug int, file text, primary key (source, version, bug)
    );
    create table wnpp (id int primary key, type text, source text, title text);
    create table orphaned_packages (
        source text primary key, type text, bug int, description text, orphaned_time timestamp
    );
    create table popcon_src (
        source text primary key, insts int, vote int, olde int, recent int, nofiles int
    );
"""


def find_programs():
    """The folder with the server's programs, which Debian keeps off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(path).parent for path in found if path), None)


def dsn(port, password=PASSWORD):
    return f"postgresql://udd:{password}@127.0.0.1:{port}/postgres"


@contextmanager
def running_server(programs):
    """Yields its port."""
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as name, socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()
        Path(name, "password").write_text(PASSWORD)
        for path in (name, Path(name, "password")) if user else ():
            shutil.chown(path, user)

        def run(program, *arguments):
            command = [programs / program, "--pgdata", "data", *arguments]
            subprocess.run(command, cwd=name, user=user, check=True, stdout=subprocess.DEVNULL)

        login = ("--username=udd", "--pwfile=password", "--auth=scram-sha-256")
        run("initdb", "--encoding=SQL_ASCII", "--locale=C", "--no-sync", *login)
        settings = f"-p {port} -h 127.0.0.1 -k '' -c fsync=off -c timezone=Asia/Tokyo"
        run("pg_ctl", "start", "--log", "log", "--options", settings)
        try:
            yield port
        finally:
            run("pg_ctl", "stop", "--mode", "immediate")


class Udd:
    """Starts with empty tables."""

    def __init__(self, port):
        self.port, self.dsn = port, dsn(port)
        self.run(_SCHEMA)

    def run(self, statements):
        with psycopg.connect(self.dsn, options="-c timezone=UTC") as connection:
            connection.execute(statements)

    def add(self, table, columns, rows):
        with (
            psycopg.connect(self.dsn, options="-c timezone=UTC") as connection,
            connection.cursor().copy(f"copy {table} ({columns}) from stdin") as copy,
        ):
            for row in rows:
                copy.write_row(row)


class Relay(ThreadingTCPServer):
    """Cuts each connection after a random number of bytes, or all of them from `total_bytes` on."""

    daemon_threads = True

    def __init__(self, port, most_bytes=10**12, total_bytes=10**12):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.target, self.most_bytes, self.total_bytes = port, most_bytes, total_bytes
        self.rng, self.cut_count, self.sent_bytes = random.Random(0), 0, 0
        self.dsn = dsn(self.server_address[1])
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseRequestHandler):
    def handle(self):
        relay, client = self.server, self.request
        left = min(relay.rng.randrange(relay.most_bytes), relay.total_bytes - relay.sent_bytes)
        with socket.create_connection(("127.0.0.1", relay.target)) as server:
            while left > 0:
                (ready, *_), _, _ = select.select([client, server], [], [])
                if not (data := ready.recv(2**16 if ready is client else min(left, 2**16))):
                    return
                (server if ready is client else client).sendall(data)
                if ready is server:
                    left -= len(data)
                    relay.sent_bytes += len(data)
        relay.cut_count += 1
