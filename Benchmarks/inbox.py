"""inbox.py PROGRAMS, under with-mail: how long the first message takes to show, in a small inbox and a large one."""

import imaplib
import os
import shutil
import ssl
import statistics
import sys
import time
from pathlib import Path

from rig import Rig

home = Path(os.environ["MAIL_HOME"])
folder, owner = home / "Maildir/cur", home.stat()
for made in (folder.parent, folder, folder.parent / "new", folder.parent / "tmp"):
    made.mkdir(exist_ok=True)
    os.chown(made, owner.st_uid, owner.st_gid)
for count in (20, 20_000):
    for number in range(count):
        text = f"From: a@example.org\r\nSubject: {number}\r\n\r\n{'words ' * 300}\r\n"
        path = folder / f"{1_700_000_000 + number}.bench,S={len(text)},W={len(text)}:2,"
        path.write_bytes(text.encode())
        os.chown(path, owner.st_uid, owner.st_gid)
    for scheme in ("imaps", "pop3s"):
        with Rig(Path(sys.argv[1])) as rig:
            rig.environment.update(
                OPP_MAIL_ADDRESS=os.environ["MAIL_USER"],
                OPP_MAIL_PASSWORD=os.environ["MAIL_PASSWORD"],
                OPP_MAIL_CA=os.environ["MAIL_CA"],
                OPP_MAIL_INCOMING=f"{scheme}://127.0.0.1:{os.environ[scheme.upper() + '_PORT']}",
                OPP_MAIL_OUTGOING="smtps://127.0.0.1:9",
            )
            # Dovecot reads the folder again for as long as it has just changed, and indexes it on the first visit.
            for _ in range(2):
                time.sleep(2)
                assert f"Waiting: {count}." in rig.opp("mail")
            times = []
            for _ in range(15):
                shutil.rmtree(rig.home / "mail")
                began = time.perf_counter()
                rig.opp("mail")
                times.append((time.perf_counter() - began) * 1000)
            print(f"opp mail, {scheme}, {count:,} messages: {statistics.median(times):.0f} ms")
    trust, times = ssl.create_default_context(cafile=os.environ["MAIL_CA"]), []
    for _ in range(15):
        began = time.perf_counter()
        with imaplib.IMAP4_SSL("127.0.0.1", int(os.environ["IMAPS_PORT"]), ssl_context=trust) as bare:
            bare.login(os.environ["MAIL_USER"], os.environ["MAIL_PASSWORD"])
            bare.select()
            bare.fetch("1", "(BODY.PEEK[])")
        times.append((time.perf_counter() - began) * 1000)
    print(f"  a bare IMAP log-in, SELECT and FETCH: {statistics.median(times):.0f} ms")
