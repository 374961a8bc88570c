"""Writes qBittorrent's settings and eight paused torrents of made-up files into the current folder."""

import base64
import hashlib
import json
import sys
from pathlib import Path

PIECE = 16384
# Name, category, tags, pieces, pieces that are there, files.
TORRENTS = [
    ("Birdsong Recordings", "Audio", ["favourite"], 96, 96, ["blackbird.wav", "robin.wav", "wren.wav"]),
    ("Choir Rehearsal", "Audio", [], 64, 32, ["part-one.wav", "part-two.wav"]),
    ("Garden Handbook", "Books", ["favourite"], 16, 16, ["handbook.txt", "index.txt"]),
    ("Harbour Maps", "Data", ["work"], 48, 12, ["north.txt", "south.txt"]),
    ("Holiday Photos", "", [], 128, 0, ["beach.raw", "castle.raw", "market.raw", "train.raw"]),
    ("Soup Recipes", "Books", [], 8, 8, ["leek.txt", "tomato.txt"]),
    ("Tide Tables", "Data", ["archive", "work"], 24, 24, ["spring.csv", "autumn.csv"]),
    ("Weather Records", "Data", ["archive"], 80, 60, ["rain.csv", "wind.csv"]),
]


def bencode(value):
    if isinstance(value, int):
        return b"i%de" % value
    if isinstance(value, str):
        value = value.encode()
    if isinstance(value, bytes):
        return b"%d:%s" % (len(value), value)
    if isinstance(value, list):
        return b"l" + b"".join(map(bencode, value)) + b"e"
    return b"d" + b"".join(bencode(key) + bencode(value[key]) for key in sorted(value)) + b"e"


config, backup, downloads = (Path(p).absolute() for p in ("qBittorrent/config", "qBittorrent/data/BT_backup", "downloads"))
for folder in config, backup, downloads:
    folder.mkdir(parents=True)

salt = b"a fixed salt 123"
key = hashlib.pbkdf2_hmac("sha512", b"test-password-1", salt, 100000)
password = b":".join(map(base64.b64encode, (salt, key))).decode()
# Every way to find peers is off, and the port for peers is any free one on loopback.
(config / "qBittorrent.conf").write_text(rf"""[LegalNotice]
Accepted=true

[Meta]
MigrationVersion=4

[BitTorrent]
Session\DHTEnabled=false
Session\LSDEnabled=false
Session\PeXEnabled=false
Session\InterfaceAddress=127.0.0.1
Session\Port=0
Session\QueueingSystemEnabled=true
Session\DefaultSavePath={downloads}
Session\Tags=archive, favourite, work

[Network]
PortForwardingEnabled=false

[Preferences]
General\Locale=en
Connection\ResolvePeerCountries=false
WebUI\Address=127.0.0.1
WebUI\Port={sys.argv[1]}
WebUI\UseUPnP=false
WebUI\Username=admin
WebUI\Password_PBKDF2="@ByteArray({password})"
""")
(config / "categories.json").write_text(json.dumps({name: {"save_path": ""} for name in ("Audio", "Books", "Data")}))

queue = []
for number, (name, category, tags, pieces, have, files) in enumerate(TORRENTS):
    size = pieces * PIECE // len(files)
    (downloads / name).mkdir()
    for file in files:
        (downloads / name / file).write_bytes(bytes(size))
    info = {
        "name": name,
        "private": 1,
        "piece length": PIECE,
        "pieces": hashlib.sha1(bytes(PIECE)).digest() * pieces,
        "files": [{"length": size, "path": [file]} for file in files],
    }
    digest = hashlib.sha1(bencode(info))
    added = 1709283600 + number * 86400  # From 1 March 2024.
    resume = {
        "file-format": "libtorrent resume file",
        "file-version": 1,
        "info-hash": digest.digest(),
        "save_path": str(downloads),
        "pieces": b"\1" * have + b"\0" * (pieces - have),
        "paused": 1,
        "auto_managed": 0,
        "added_time": added,
        "completed_time": added + 3600 if have == pieces else 0,
        "qBt-savePath": str(downloads),
        "qBt-category": category,
        "qBt-tags": tags,
        "qBt-seedStatus": int(have == pieces),
    }
    (backup / f"{digest.hexdigest()}.torrent").write_bytes(bencode({"info": info}))
    (backup / f"{digest.hexdigest()}.fastresume").write_bytes(bencode(resume))
    queue.append(digest.hexdigest() + "\n")
(backup / "queue").write_text("".join(queue))
