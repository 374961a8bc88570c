"""Writes folders and a configuration that reaches no network into the current folder."""

import copy
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from pathlib import Path


def generate(home, *flags):
    subprocess.run([sys.argv[1], "generate", "--home", home, "--no-port-probing", *flags], check=True)
    return ET.parse(f"{home}/config.xml")


def put(parent, **values):
    for name, value in values.items():
        for old in parent.findall(name):
            parent.remove(old)
        ET.SubElement(parent, name).text = value


tree = generate("config", "--gui-user=admin", "--gui-password=test-password-1")
root = tree.getroot()
put(root.find("gui"), address="127.0.0.1:@PORT@")
put(
    root.find("options"),
    listenAddress="tcp://127.0.0.1:0",
    globalAnnounceEnabled="false",
    globalAnnounceServer="",
    localAnnounceEnabled="false",
    relaysEnabled="false",
    natEnabled="false",
    stunKeepaliveStartS="0",
    stunServer="",
    urAccepted="-1",
    urSeen="3",
    urURL="",
    autoUpgradeIntervalH="0",
    releasesURL="",
    crashReportingEnabled="false",
    crashReportingURL="",
    startBrowser="false",
)
for notice in root.findall("options/unackedNotificationID"):
    root.find("options").remove(notice)

me = root.find("device")
me.set("name", "Workstation")
ids = {"Workstation": me.get("id")}
for name in ["Laptop", "Phone", "Backup server"]:
    with tempfile.TemporaryDirectory() as home:
        device = generate(home).find("device")
    device.set("name", name)
    root.append(device)
    ids[name] = device.get("id")

for label, files, shared in [
    ("Documents", ["budget.txt", "letter.txt", "plan.txt"], ["Laptop", "Backup server"]),
    ("Photos", ["beach.txt", "harbour.txt"], ["Phone"]),
    ("Music", ["playlist.txt"], []),
]:
    Path(label, ".stfolder").mkdir(parents=True)
    for name in files:
        Path(label, name).write_text(f"This is {name}.\n")
    folder = copy.deepcopy(root.find("defaults/folder"))
    folder.attrib.update(id=label.lower(), label=label, path=f"~/{label}", fsWatcherEnabled="false")
    put(folder, paused=str(label == "Music").lower(), minDiskFree="0")
    for name in shared:
        ET.SubElement(folder, "device", id=ids[name])
    root.append(folder)
tree.write("config/config.xml")
